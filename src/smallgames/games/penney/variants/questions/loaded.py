from smallgames.games.penney.variants.questions import Breakpoint as Breakpoint
from smallgames.games.penney.variants.questions import Loaded as Loaded
from smallgames.games.penney.variants.questions import Regimes as Regimes
