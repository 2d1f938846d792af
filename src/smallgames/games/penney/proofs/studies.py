from smallgames.games.penney.studies import PROOFS as PROOFS
