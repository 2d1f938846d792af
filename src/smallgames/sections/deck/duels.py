from smallgames.sections.deck.values import best_replies, coin_edges, deck_edges, duels  # noqa: F401
