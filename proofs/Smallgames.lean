import Smallgames.Penney.Conway
import Smallgames.Penney.Csirik
import Smallgames.Penney.FairDie
import Smallgames.Penney.LoadedCoin
import Smallgames.Keepers.Range
import Smallgames.Keepers.Cubic
import Smallgames.Fingers.Draw
