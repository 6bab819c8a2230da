"""Folding the difference between two sections must give the second, through storage too."""

import random
from datetime import UTC, datetime

import pytest

from clinch_service.ledger.difference import difference
from clinch_service.ledger.events import decode, encode
from clinch_service.ledger.fold import Ledger, fold
from clinch_service.ledger.history import narrate
from tests.rules.random_sections import random_section


def in_any_order(section):
    lists = {name: set(getattr(section, name)) for name in ("players", "games", "byes")}
    return {**dict(section), **lists}


@pytest.mark.parametrize("seed", range(40))
def test_the_difference_turns_one_section_into_the_other(seed):
    rng = random.Random(seed)
    old, new = (random_section(rng).changed(rulings=()).with_boards() for _ in "12")
    ledger = Ledger("section", "tournament", section=old)
    stored = [decode(e.kind, e.schema_version, encode(e)) for e in difference(old, new)]
    entries = ledger.next_entries(stored, "Director", datetime.now(UTC))
    folded = fold(ledger, entries).section
    assert in_any_order(folded) == in_any_order(new)
    assert difference(folded, new) == []
    assert all(text for _, text in narrate(ledger, entries))
