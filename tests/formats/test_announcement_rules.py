"""Playoffs, awards by score, tie rules and parts of an entry, as announcements word them."""

from decimal import Decimal

import pytest

from clinch_service.formats import read_announcement

ALL = {"playoff": {"players": "all"}}
ON_TIE = {"clear_winner_bonus": "50", "bonus_on_tie": True}


@pytest.mark.parametrize(
    ("words", "rules", "shown"),
    [
        (
            "If tied for first, top 2 play a speed game for the title",
            {"playoff": {}},
            "top two",
        ),
        ("All players tied for first play off", ALL, "all who are tied"),
        ("Armageddon decides the title", ALL, "played off"),
        (
            "Blitz playoff for perfect scores only",
            {"playoff": {"players": "all", "perfect_only": True}},
            "on a perfect score",
        ),
        ("$50 bonus for first, clear or on tiebreak", ON_TIE, "clear or on tiebreak"),
        ("Clear/tiebreak win $50", ON_TIE, "clear or on tiebreak"),
        (
            "Clear winner bonus $50. Top two play off for the bonus",
            {**ON_TIE, "playoff": {}},
            "after the playoff",
        ),
        ("Minimum share $10", {"least_share": "10"}, "less than 10"),
        ("No prize will be split below $10", {"least_share": "10"}, "less than 10"),
        ("Cash prizes are not divided", {"ties": "rank"}, "is not shared"),
        ("Prizes are divided by the Hort system", {"ties": "hort"}, "Hort"),
        ("Cash prizes are shared, trophies by tiebreak", {}, "Place"),
    ],
)
def test_rules(words, rules, shown):
    read = read_announcement(f"$200-100. {words}. U1800 $40")
    assert (read.setup.rules.to_json(), read.total, read.unplaced) == (rules, 340, ())
    assert shown in " ".join(read.understood)


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("plus ties", ["Trophy for all tied with the last trophy"]),
        ("and all tied with 2nd place", ["Trophy for all tied with the last trophy"]),
        (", medals to all tied with the last", ["Medal for all tied with the last trophy"]),
        (
            ". Ribbons for the rest, medals to all scoring 3 points or more",
            [
                "",
                "Medal for all on 3 points or above with no trophy",
                "Ribbon for all with no trophy",
            ],
        ),
        (
            ". Players with more than 2 points get a medal",
            ["", "2½ points or above with no trophy"],
        ),
        ("; all others receive a ribbon", ["", "Ribbon for all with no trophy"]),
        (", medals to all", ["", "Medal for all"]),
    ],
)
def test_awards_by_score(text, lines):
    read = read_announcement(f"Trophies to top 2 {text}")
    assert read.unplaced == ()
    assert len(read.setup.prizes[0].trophies) == 2
    for line, ending in zip(read.understood, lines, strict=True):
        assert line.endswith(ending)


@pytest.mark.parametrize("words", ["and all tied for 1st", ". U1000: medals to all"])
def test_an_award_for_other_players_is_not_guessed_at(words):
    read = read_announcement(f"Trophies to top 3 {words}")
    assert [(each.ties_too, each.everyone) for each in read.setup.prizes] == [(None, None)]
    assert read.unplaced


@pytest.mark.parametrize(
    ("words", "ties"),
    [
        (" (not shared)", [None, None, "rank"]),
        (". Class prizes are decided on tiebreak", [None, "rank", "rank"]),
        (
            ". Place prizes are shared, rating prizes go to the lowest rated",
            [None, "lowest_rated", "lowest_rated"],
        ),
    ],
)
def test_a_tie_rule_for_some_lists(words, ties):
    read = read_announcement(f"$200-100, U1800 $50, U1600 $40{words}.")
    assert ([each.ties for each in read.setup.prizes], read.unplaced) == (ties, ())
    assert "the cash goes whole" in read.understood[2]


def test_rules_that_cannot_meet_are_listed_and_the_prizes_stand():
    read = read_announcement("$200-100. Hort system. Minimum share $10.")
    assert (read.setup.rules.ties, read.unplaced) == ("pool", ("Hort system",))


@pytest.mark.parametrize(
    ("words", "order"),
    [
        ("Tiebreaks: Buchholz Cut 1, Buchholz, Sonneborn-Berger", "BH/C1 BH SB"),
        ("Tie-breaks: BH-C1, DE and ARO/C1", "BH/C1 DE ARO/C1"),
        ("Ties are broken by direct encounter, then the number of wins", "DE WIN"),
        ("Tie-break order:\n1. Buchholz Cut-1 (BH-C1)\n2. Median Buchholz", "BH/C1 BH/M1"),
        ("Tiebreaks: Koya; Buchholz", "KS BH"),
        ("Tiebreaks: a) Koya; b) Sonneborn Berger", "KS SB"),
        ("Tiebreaks: Solkoff, Sonneborn-Berger", "solkoff sonneborn_berger"),
        ("Tiebreaks: Buchholz, age, Sonneborn-Berger", ""),
        ("Tiebreaks: Buchholz (without the worst result), Koya", ""),
        ("Tiebreaks: Buchholz, Cumulative", ""),
    ],
)
def test_an_order_of_tiebreaks_is_taken_whole_or_not_at_all(words, order):
    read = read_announcement(f"€200-100. Hort system.\n{words}.\nU1800 €40")
    assert (read.setup.rules.tiebreaks or (), read.total) == (tuple(order.split()), 340)
    assert read.understood[-1].startswith("Tiebreaks: ") == bool(order)
    assert (len(read.unplaced), len(read.warnings)) == ((0, 0) if order else (1, 1))


def test_tiebreaks_after_the_last_section_are_for_every_section():
    read = read_announcement("Open: €200-100. Reserve: €80-40. Tiebreaks: Buchholz, Koya.")
    assert [each.setup.rules.tiebreaks for each in read.sections] == [("BH", "KS")] * 2


def test_parts_of_an_entry():
    read = read_announcement("$$500 b/30 (re-entries count half, juniors 75%): 300-200")
    assert read.entry_weights == {"re-entries": Decimal("0.5"), "juniors": Decimal("0.75")}
    assert (read.setup.rules.based_on.goal, read.total, read.unplaced) == (30, 500, ())
    assert read.setup.rules.based_on.reentry_weight == Decimal("0.5")
    assert "Based on 30 entries; a re-entry counts as 0.5." in read.understood
    assert "Counted as 0.75 of an entry: juniors." in read.understood
    assert ["juniors" in each for each in read.warnings] == [True]


@pytest.mark.parametrize(
    ("opening", "closing", "weight"),
    [
        ("(re-entries count half)", "", Decimal("0.5")),
        ("", "Re-entries count as half entries.", Decimal("0.5")),
        ("(re-entries and GMs count half)", "", None),
    ],
)
def test_an_events_fund_takes_what_a_reentry_counts_for(opening, closing, weight):
    read = read_announcement(
        f"$$900 b/40 {opening}. In 2 sections. Open: $400-200. Under 1600: $200-100. {closing}"
    )
    assert read.based_on.reentry_weight == weight
    assert any("each such player" in each for each in read.warnings) == (weight is None)
