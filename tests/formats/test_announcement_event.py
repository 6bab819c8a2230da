"""One announcement for a whole event: its sections, its fund and its team prizes."""

import contextlib
import random

import pytest

from clinch import InputError
from clinch.tournament.model import Contest
from clinch_service.formats import read_announcement
from tests.formats.announced import lists_of
from tests.formats.test_fuzz import ODDITIES, PRIZE_WORDS, RUNS

EVENT = """Prizes $3,800 based on 120 paid entries, half of each prize guaranteed. In 4 sections:
Open: $900-500, clear or tiebreak first $50 bonus, top U2200 $300.
Under 1900, Under 1600: each $600-300. Under 1200: $200-100, trophies to first 3.
Unrated may not win over $80 in U1200, $250 in U1600.
Mixed doubles: best male/female pair in all sections: $300-150. Must average under 2100."""


def sections(text):
    return {each.name: lists_of(each) for each in read_announcement(text).sections}


def test_a_whole_event():
    read = read_announcement(EVENT)
    assert sections(EVENT) == {
        "Open": "Place 900 500; U2200 300",
        "Under 1900": "Place 600 300",
        "Under 1600": "Place 600 300",
        "Under 1200": "Place 200 100 T T T",
    }
    assert [each.setup.rules.to_json() for each in read.sections] == [
        {"clear_winner_bonus": "50", "bonus_on_tie": True},
        {},
        {"unrated_limit": "250"},
        {"unrated_limit": "80"},
    ]
    based_on = {"goal": "120", "guaranteed_percent": "50", "event_fund": "3800"}
    assert (read.based_on.to_json(), read.currency) == (based_on, "USD")
    doubles = {"name": "Mixed doubles", "by": "doubles", "best": 2, "least": 2, "mixed": True}
    assert read.contests == ({**doubles, "max_average_rating": 2099, "cash": ["300", "150"]},)


def test_the_answers_own_prizes_are_the_first_sections_and_say_so():
    read = read_announcement(EVENT)
    assert (lists_of(read), read.total) == ("Place 900 500; U2200 300", 1700)
    assert read.setup.rules.based_on == read.based_on
    assert "left out: Under 1900, Under 1600, Under 1200" in read.warnings[0]
    assert "whole event" in read.warnings[-1]
    assert "$600-300" in " ".join(read.unplaced)


@pytest.mark.parametrize(
    "text",
    [
        "Open: $300-150. Minor: $100-50.",
        "Open Section\n1st $300\n2nd $150\n\nMinor (under 1500)\n1st $100\n2nd $50",
        "Open 1st $300 2nd $150 Entry fee: $30 Minor (U1500) 1st $100 2nd $50 Entry fee: $20",
        "Open: EF $30. $$G 300-150. Minor: EF $20. $$G 100-50.",
        "Place Open Minor\n1st $300 $100\n2nd $150 $50",
        "\tOpen\tMinor\n1\t$300\t$100\n2\t$150\t$50",
        "| Prize | Open | Minor |\n|---|---|---|\n| 1st | $300 | $100 |\n| 2nd | $150 | $50 |",
        "Section 1st 2nd\nOpen $300 $150\nMinor $100 $50",
        "Section\n\nOpen\n\nMinor\n\n1st\n\n$300\n\n$100\n\n2nd\n\n$150\n\n$50",
    ],
    ids=range(9),
)
def test_headings_and_columns(text):
    assert sections(text) == {"Open": "Place 300 150", "Minor": "Place 100 50"}


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Master (2200/up): $900-400. Class A (1800-1999): $500-200.", ["Master", "Class A"]),
        ("K-3: trophies to top 5. K-8: trophies to top 3.", ["K-3", "K-8"]),
        ("Kings Section: $90-40. Section B: $50-20", ["Kings", "Section B"]),
        ("Place Overall U1800\n1st $300 $100\n2nd $150 $50", [None]),
        ("$500-300. Class prizes:\nClass A: $$200-100-50\nClass B: $200-100-50", [None]),
        ("1st $100, 2nd $50, best Novice $10-5", [None]),
    ],
)
def test_what_is_a_section(text, names):
    assert list(sections(text)) == names


def test_a_row_that_is_short_goes_to_no_section():
    read = read_announcement("Place Open Minor\n1st $300 $100\n2nd $75")
    assert [lists_of(each) for each in read.sections] == ["Place 300", "Place 100"]
    assert all("$75" in each.unplaced[0] for each in read.sections)


def test_a_side_event_is_not_the_main_prizes_though_it_comes_first():
    read = read_announcement("Blitz: $50-20. Prizes: 1st $200, 2nd $100, U1800 $30")
    assert lists_of(read) == "Place 200 100; U1800 30"
    assert "Blitz" in read_announcement("Blitz: $50-20").warnings[0]


def test_closing_words():
    read = read_announcement(
        "Open: $500-300. Reserve: $200-100. Top woman $50. Trophies to top 2 in each section. "
        "Playoff for first in the Open. Minimum share $5. Based on 60 entries."
    )
    assert [lists_of(each) for each in read.sections] == [
        "Place 500 300 T T",
        "Place 200 100 T T; Women 50",
    ]
    assert [each.setup.rules.to_json() for each in read.sections] == [
        {"playoff": {"players": "all"}, "least_share": "5"},
        {"least_share": "5"},
    ]
    assert read.based_on.goal == 60
    for section in read.sections:
        assert section.warnings == (
            '"Top woman $50" is taken to be for the last section alone.',
            '"Minimum share $5" is taken to be for every section.',
        )


def test_each_section_keeps_its_own_based_on():
    read = read_announcement("Open: $500-300 b/20. Reserve: $200-100. Based on 15 entries.")
    assert [each.setup.rules.based_on.goal for each in read.sections] == [20, 15]
    assert read.based_on is None


@pytest.mark.parametrize(
    ("words", "contest"),
    [
        ("Team prizes: 1st $90, 2nd $70", {"cash": ["90", "70"]}),
        ("$90 to top team", {"cash": ["90"]}),
        ("Top club $90", {"name": "Clubs", "by": "club", "cash": ["90"]}),
        ("Trophies to top 2 schools", {"trophies": ["1st place trophy", "2nd place trophy"]}),
        ("Top team $90. Top 3 scores count", {"best": 3, "cash": ["90"]}),
    ],
)
def test_team_prizes_are_contests_and_no_players(words, contest):
    read = read_announcement(f"U1800 $40. {words}.")
    assert lists_of(read) == "U1800 40"
    assert read.contests == ({"name": "Schools", "by": "school", "best": 4, "least": 2, **contest},)
    assert "Team prizes are in no section's lists" in read.warnings[0]


def test_teams_of_each_section():
    read = read_announcement("K-3: top 5, top 3 teams. K-8: top 5, top 2 teams.")
    assert [(each["sections"], len(each["trophies"])) for each in read.contests] == [
        (["K-3"], 3),
        (["K-8"], 2),
    ]


def test_the_events_fund_is_checked_against_all_its_sections():
    assert "add up to" not in " ".join(read_announcement(EVENT).warnings)
    read = read_announcement("Prize fund $1000. Open: $400-200. Reserve: $200-100.")
    assert "add up to 900, but 1,000" in read.sections[1].warnings[0]


def test_limits_on_a_line_of_their_own_are_no_prizes():
    read = read_announcement(
        "Class A (1800-1999): $90-40. Class B: $80-30.\nUnrated limits:\nB $20"
    )
    assert [lists_of(each) for each in read.sections] == ["Place 90 40", "Place 80 30"]
    assert [each.setup.rules.unrated_limit for each in read.sections] == [None, 20]


@pytest.mark.parametrize("heading", ["Team prizes: ", "mixed doubles "])
def test_headings_within_headings_are_refused_cleanly(heading):
    with pytest.raises(InputError, match="no prize"):
        read_announcement(heading * 700)


def test_too_many_sections():
    with pytest.raises(InputError, match="limit of 50 sections"):
        read_announcement(" ".join(f"U{1000 + n} Section: $9-5." for n in range(51)))


PHRASES = (
    "Open:|Minor Section|Blitz:|K-5:|U1800:|3 sections|Expert (1900-2199):|Place Open Major\n|\t|."
    "|1st $9 $8\n|top 3 teams|Team prizes:|Mixed doubles:|plus ties|playoff|not shared|Hort|€|Rs"
    "|medals to all on 99 points|ribbons to the rest|minimum share $5|re-entries count 1/3|1.200"
    "|rating prizes to the lowest rated|in each section|top 0 scores count|next 999|12 trophies"
    "|minimum $0 guaranteed|Unrated limit $5 in U1800|clear or tiebreak 1st $5 bonus|0% guaranteed"
)


def test_scrambled_events():
    rng, several, contests = random.Random(2), 0, []
    words = PHRASES.split("|") * 2 + PRIZE_WORDS.split() + ODDITIES + ["$90-40"] * 20
    for _ in range(5 * RUNS):
        text = rng.choice([" ", ". ", "\n"]).join(rng.choices(words, k=rng.randrange(2, 20)))
        with contextlib.suppress(InputError):
            read = read_announcement(text)
            read.model_dump_json()
            contests += read.contests
            several += len(read.sections) > 1
            assert len(read.sections) == 1 or "another section" in read.warnings[0]
    assert several > RUNS / 4
    assert [Contest.parse(each) for each in contests]
