from smallgames.games.penney.variants.questions import Mixed as Mixed
