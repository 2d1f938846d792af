"""What the Penney source says about the deck, which it scores by tricks."""

from collections.abc import Iterator

from smallgames.sections.common.reader import Reader
from smallgames.sections.common.section import Claim, judged
from smallgames.sections.deck.tables import SOURCE_LENGTH
from smallgames.sections.deck.values import best_replies, duels
from smallgames.study.text import percent


def claims(tables: Reader) -> Iterator[Claim]:
    deck = duels(tables, "tricks", SOURCE_LENGTH)
    duel = deck["BBB", "RBB"]
    yield judged(
        "deck.near-certain",
        "Red-black-black against black-black-black wins 99.49% of deals and loses 0.11%.",
        basis="exhaustive",
        scope="every order of the deck, to the two decimals given",
        evidence=f"It wins {percent(duel.wins, 4)} and loses {percent(duel.loses, 4)} (deck-pairs.csv).",
        counterexamples=[
            {"outcome": outcome, "source": said, "chance": chance}
            for outcome, said, chance in (("wins", "99.49%", duel.wins), ("loses", "0.11%", duel.loses))
            if percent(chance, 2) != said
        ],
    )

    replies = best_replies(tables, "coin", SOURCE_LENGTH)
    least = min(replies, key=lambda reply: deck[reply.pair].wins - reply.wins)
    yield judged(
        "deck.amplifies",
        "At length 3 each best reply wins more often with the deck than with the coin.",
        basis="exhaustive",
        scope="the coin's best reply to each pattern, over every order of the deck",
        evidence=f"The least gain is for {least.second} against {least.first}: from {percent(least.wins, 2)} "
        f"to {percent(deck[least.pair].wins, 2)} (deck-coin.csv, deck-pairs.csv).",
        counterexamples=[
            {"first": reply.first, "second": reply.second, "coin": reply.wins, "deck": deck[reply.pair].wins}
            for reply in replies
            if deck[reply.pair].wins <= reply.wins
        ],
    )
