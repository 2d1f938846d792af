from smallgames.games.keepers.solve import outcome as outcome
