from smallgames.games.penney.variants.questions import *  # noqa: F403
