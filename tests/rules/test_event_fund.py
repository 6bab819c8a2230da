"""What counts for one fund over several sections."""

import pytest

from clinch import Tournament, tournament_report

LEE = {"name": "Lee", "member_id": "12345678"}


def first_prizes(*rows, side_event=False):
    """Of a section with these rows and of one with two players, where an entry is worth 10."""
    prizes = [{"name": "Place", "cash": [100]}]
    main = [{"id": n, **row} for n, row in enumerate(rows, 1)]
    other = [{"id": 1, "name": "Ng"}, {"id": 2, "name": "Oh"}]
    sections = [
        {"name": "Open", "players": main, "prizes": prizes},
        {
            "name": "Blitz",
            "players": other,
            "prizes": prizes,
            "rules": {"outside_fund": side_event},
        },
    ]
    event = Tournament.parse(
        {"based_on": {"goal": 10, "reentry_weight": "0.5"}, "sections": sections}
    )
    return [report.prizes[0].amount for report in tournament_report(event).sections]


@pytest.mark.parametrize(
    ("rows", "paid"),
    [
        ([LEE, LEE], 35),
        ([LEE, LEE, LEE], 40),
        ([{"name": "Li", "replaced_by": 2}, LEE], 35),
        ([LEE | {"separate": True}, LEE], 40),
        ([LEE | {"entry_weight": "0.5"}, LEE], 35),
        ([LEE, LEE | {"entry_weight": "0.2"}], 32),
        ([LEE | {"ineligible": True}, LEE], 30),
    ],
)
def test_a_reentry_counts_as_announced_unless_the_director_has_weighed_it(rows, paid):
    assert first_prizes(*rows) == [paid, paid]


def test_a_side_event_is_neither_counted_nor_scaled():
    assert first_prizes(LEE, LEE, side_event=True) == [15, 100]
