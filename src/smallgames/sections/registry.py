"""The sections of our paper, in its order."""

from typing import Any

from smallgames.sections.common.section import Section
from smallgames.sections.deck import claims as deck_claims
from smallgames.sections.deck import tables as deck_tables
from smallgames.sections.deck import values as deck
from smallgames.sections.dice import tables as dice_tables
from smallgames.sections.dice import values as dice
from smallgames.sections.fingers import claims as fingers_claims
from smallgames.sections.fingers import tables as fingers_tables
from smallgames.sections.fingers import values as fingers
from smallgames.sections.keepers import claims as keepers_claims
from smallgames.sections.keepers import tables as keepers_tables
from smallgames.sections.keepers import values as keepers
from smallgames.sections.penney import claims as penney_claims
from smallgames.sections.penney import listings as penney_listings
from smallgames.sections.penney import tables as penney_tables
from smallgames.sections.penney import values as penney
from smallgames.sections.penney_variants import tables as variants_tables
from smallgames.sections.penney_variants import values as variants

_IN_ORDER: tuple[Section[Any], ...] = (
    Section(
        "fingers",
        fingers_tables.Settings,
        fingers_tables.tables,
        fingers.value,
        fingers_claims.claims,
        fingers.LISTINGS,
    ),
    Section("keepers", keepers_tables.Settings, keepers_tables.tables, keepers.value, keepers_claims.claims),
    Section(
        "penney",
        penney_tables.Settings,
        penney_tables.tables,
        penney.value,
        penney_claims.claims,
        penney_listings.LISTINGS,
    ),
    Section("penney_variants", variants_tables.Settings, variants_tables.tables, variants.value),
    Section("deck", deck_tables.Settings, deck_tables.tables, deck.value, deck_claims.claims, deck.LISTINGS),
    Section("dice", dice_tables.Settings, dice_tables.tables, dice.value, dice.claims),
)
SECTIONS = {section.name: section for section in _IN_ORDER}
