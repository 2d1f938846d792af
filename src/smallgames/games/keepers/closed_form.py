from smallgames.games.keepers.verify.ranges import is_lost as is_lost
