from smallgames.games.penney.variants.describe import approximate as approximate
from smallgames.games.penney.variants.describe import polynomial as polynomial
from smallgames.games.penney.variants.describe import radical as radical
from smallgames.games.penney.variants.describe import value as value
