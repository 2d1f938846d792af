from smallgames.games.penney.variants.questions import Three as Three
