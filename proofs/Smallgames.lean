import Smallgames.Penney.Conway
