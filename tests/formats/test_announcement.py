import json
import re

import pytest

from clinch import InputError, PrizeSetup, Section, prize_report
from clinch_service.formats import read_announcement
from tests.formats.announced import lists_of
from tests.needs import ROOT


@pytest.mark.parametrize("index", range(5))
def test_worked_cases(shared, index):
    case = json.loads((shared / "cases/announcements.json").read_text())[index]
    read = read_announcement(case["text"])
    assert read.setup == PrizeSetup.parse({"prizes": case["prizes"], "rules": case["rules"]})
    assert read.total == sum(int(amount) for each in case["prizes"] for amount in each["cash"])
    assert (read.unplaced, read.warnings) == ((), ())


def brief(text):
    return lists_of(read_announcement(text))


@pytest.mark.parametrize(
    ("text", "lists"),
    [
        (
            "$$G: 200-100, X 80, A 70, C/below 50",
            "Place 200 100; Expert 80; Class A 70; Class C and below 50",
        ),
        ("$100 1st, $50 2nd, $40 top U1600", "Place 100 50; U1600 40"),
        ("1st $100 2nd $50 u1800 $40", "Place 100 50; U1800 40"),
        (
            "First place: $100\r\nSecond place: $50\r\nBest under 1600 – $25",
            "Place 100 50; U1600 25",
        ),
        ("$200, $100, $50", "Place 200 100 50"),
        ("$$200,100,50", "Place 200 100 50"),
        ("$$500, 300-200", "Place 300 200"),
        ("$1,500-750, U2000 $300/$200", "Place 1500 750; U2000 300 200"),
        ("1st/2nd/3rd $100/50/25", "Place 100 50 25"),
        ("1st, 2nd $100-50, 3rd-4th $20 each", "Place 100 50 20 20"),
        (
            "1st $90, U1800: 1st $50, 2nd $20; U1600\n$40 1st, $10 2nd",
            "Place 90; U1800 50 20; U1600 40 10",
        ),
        ("1st $100, U1800 $50, 2nd $60", "Place 100 60; U1800 50"),
        ("A/B $50 each; D/E/Unr $30", "Class A 50; Class B 50; Class D/E/Unr 30"),
        ("$25 each to top U1800, U1600", "U1800 25; U1600 25"),
        ("1800-1999 100-50; 2200+ $50", "1800-1999 100 50; 2200+ 50"),
        ("Trophies to top 3, top U1000, U800", "Place T T T; U1000 T; U800 T"),
        (
            "$60-40 + trophy, trophies to top 2 U1200 and top unrated",
            "Place 60 40 T; U1200 T T; Unrated T",
        ),
        ("1st 100€, 2nd 50,50 €", "Place 100 50.50"),
        ("1st €1 000, 2nd €500", "Place 1000 500"),
        ("$$500: 1st 60%, 2nd 40%", "Place 60 40"),
        ("1. $200 2. $100 3. $50", "Place 200 100 50"),
        ("$400-200, trophies to first 3, top U1300", "Place 400 200 T T T; U1300 T"),
        ("Trophies to top 2 in each grade K-1", "Grade K T T; Grade 1 T T"),
        ("Trophies: top 2 overall, top K, top 1st grade", "Place T T; K T; 1st grade T"),
        ("Unr/U1200 $100", "U1200/Unr 100"),
        ("Winner £150, runner-up £75, U1650 rating prize £30", "Place 150 75; U1650 30"),
        ("The winner receives 250 pounds. Second £125", "Place 250 125"),
        ("£100/£60 plus £25 grading prize (U1500)", "Place 100 60; U1500 25"),
        ("Grading prizes £50 each: U1900, U1700", "U1900 50; U1700 50"),
        ("$200, $100 and $50 for the top three finishers", "Place 200 100 50"),
        ("$100 and $50 for the best U1500", "Place 100; U1500 50"),
        ("$300 guaranteed first prize, $150 second", "Place 300 150"),
        ("Over-65s £30, under-11s £20", "65+ 30; U11 20"),
        ("Place\tPrize\n1\t$300\n2\t$200\nU1800\t$80", "Place 300 200; U1800 80"),
        ("$100\n$50\nJunior $20", "Place 100 50; Junior 20"),
        ("Trophies to top 2 in each section", "Place T T"),
        ("5-0 = $250, 4.5/5 = $125", "Plus score 250 125"),
        ("$$500 100% guaranteed: 300-200", "Place 300 200"),
        ("$$G250-150", "Place 250 150"),
        ("1st 100, 2nd 50, U1500 30", "Place 100 50; U1500 30"),
        ("1st $ 90 , U1500 / Unr : $ 50- 20 .", "Place 90; U1500/Unr 50 20"),
        ("$90-40, top Under\n1600 (no\nUnr) $30", "Place 90 40; U1600 30"),
        ("The 1st place winner gets a $70 prize", "Place 70"),
        ("$500-300, Expert (2000-2199) $100", "Place 500 300; Expert 100"),
        ("Highest placed player below FIDE 1650/ECF 127: £35", "U1650 35"),
        ("ELO 1900-2099 €90; FIDE <1600 €50", "1900-2099 90; U1600 50"),
        ("Trophies to first 11", "Place" + " T" * 11),
        ("Trophies will be awarded to the top twelve", "Place" + " T" * 12),
        ("$50, U1200 10 trophies", "Place 50; U1200" + " T" * 10),
        ("2 trophies, 3 medals", "Place T T T T T"),
        ("Trophies to top 2, medals to the next 2", "Place T T T T"),
    ],
)
def test_notations(text, lists):
    assert brief(text) == lists
    assert read_announcement(text).unplaced == ()


@pytest.mark.parametrize(
    ("words", "fields"),
    [
        ("Master", {"min_rating": 2200}),
        ("Class E", {"max_rating": 1199}),
        ("C/D", {"min_rating": 1200, "max_rating": 1599}),
        ("1599 & under", {"max_rating": 1599}),
        ("Under 1400/Unrated", {"max_rating": 1399, "unrated": "also"}),
        ("top senior (50+)", {"min_age": 50}),
        ("top senior", {"tag": "senior"}),
        ("top girl U12", {"tag": "women", "max_age": 11}),
        ("best young player", {"tag": "junior"}),
        ("highest placed youth", {"tag": "junior"}),
        ("top jr", {"tag": "junior"}),
        ("top Expert (1900-2199)", {"min_rating": 1900, "max_rating": 2199}),
        ("K-3", {"min_grade": 0, "max_grade": 3}),
        ("5th grade", {"min_grade": 5, "max_grade": 5}),
        ("biggest upset", {"upset": "best"}),
        ("best game", {"special": True}),
    ],
)
def test_categories(words, fields):
    (prizes,) = read_announcement(f"{words} $50").setup.to_json()["prizes"]
    assert prizes == {"name": prizes["name"], "cash": ["50"], **fields}


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("$300 based on 25 paid entries: 200-100", {"based_on": {"goal": "25"}}),
        ("1st $200 G, 2nd $100 (b/30)", {"based_on": {"goal": "30", "guaranteed_places": 1}}),
        ("$$(300 b/9, 1st & 2nd Gtd) 200-100", {"based_on": {"goal": "9", "guaranteed_places": 2}}),
        ("($$300 b/9, top 2 Gtd:) $200-100", {"based_on": {"goal": "9", "guaranteed_places": 2}}),
        ("$$300b/20: 200-100", {"based_on": {"goal": "20"}}),
        ("EF $25 ($$300 b/20) 200-100", {"based_on": {"goal": "20"}}),
        ("200-100, class prizes b/20", {"based_on": {"goal": "20", "class_only": True}}),
        ("200-100. Unrated may not win over $50.", {"unrated_limit": "50"}),
        ("200-100. Unrated may win only $50.", {"unrated_limit": "50"}),
        ("200-100, $25 bonus for clear 1st", {"clear_winner_bonus": "25"}),
        ("Prize fund $400. 200-100", {"advertised_fund": "400"}),
    ],
)
def test_rules(text, rules):
    assert brief(text) == "Place 200 100"
    assert read_announcement(text).setup.rules.to_json() == rules


@pytest.mark.parametrize(
    ("text", "percent"),
    [
        ("$$300 b/50, 60% guaranteed: 200-100", "60"),
        ("$300 (70% gtd) based on 50 entries: 200-100", "70"),
        ("200-100. Half of all prizes guaranteed. b/50", "50"),
        ("200-100 (b/50, guaranteed minimum 75%)", "75"),
        ("$300 b/50, minimum $180 (60% each prize) guaranteed. 200-100", "60"),
        ("$300 b/50, $150 minimum guaranteed. 200-100", "50"),
    ],
)
def test_a_guaranteed_part(text, percent):
    read = read_announcement(text)
    assert (brief(text), read.unplaced) == ("Place 200 100", ())
    assert read.setup.rules.to_json() == {"based_on": {"goal": "50", "guaranteed_percent": percent}}
    assert f"at least {percent}% of each prize" in read.understood[-1]


def test_two_thirds_guaranteed_pays_two_thirds():
    setup = read_announcement("$3000 1st (b/50, 2/3 guaranteed)").setup
    section = Section.parse({**dict(setup), "players": [{"id": 1, "name": "A", "score": 1}]})
    assert prize_report(section).total_cash == 2000


@pytest.mark.parametrize(
    "fees",
    [
        "$40 entry fee.",
        "$30.",
        "Juniors $15.",
        "Seniors $20 off.",
        "Entry £32, juniors £20.",
        "Adults £30, U12 £20.",
        "$25 for juniors, $35 for adults.",
        "EF $40. Senior $20.",
        "EF $20,",
        "EF $20",
        "$20 registration fee.",
        "EF: $30 by March 1st $40 after.",
        "Entry fee\n$30\n\n",
        "Entry fees:\nOpen £30\nUnder 12 £10\n",
    ],
)
def test_fees_are_listed_and_are_no_prizes(fees):
    prizes = "1st $200, 2nd $100, U1600 $50."
    for text in (f"{fees} {prizes}", f"{prizes} {fees}"):
        assert brief(text) == "Place 200 100; U1600 50"
        assert re.findall(r"\d+", "".join(read_announcement(text).unplaced)) == re.findall(
            r"\d+", fees
        )


@pytest.mark.parametrize("heading", ["Major\n", "Pawns\n", "Major "])
def test_a_second_section_gives_no_class_to_the_first(heading):
    text = f"1st £200\n2nd £100\n{heading}1st £150\nU1700 £30"
    assert brief(text) == "Place 200 100"
    assert "another section" in read_announcement(text).warnings[0]


def test_plus_scores_and_named_trophies():
    read = read_announcement("1st $60 & Club Trophy. Plus score: 4=$100, 3½ pts $50")
    assert read.understood == ("Place: 60 + Club Trophy", "Plus score: 100 on 4, 50 on 3.5")


@pytest.mark.parametrize(
    "words",
    [
        "top state resident $100",
        "1st local U1800 $50",
        "EF: $40, $50 at the door",
        "Parking: $10",
        "Pizza will be served",
        "70% guaranteed",
        "Unrated limited to $100 in U1200, $200 in U1500",
        "U1800",
        "1st $70",
        "top 3 U1400 $30-20",
        "U1600 20%",
        "Reserve: $90-40, U1200 $30",
        "Reserve (U1800): $90-40, U1200 $30",
        "EF: $40; juniors $30",
        "b/5 in class",
        "Best performance U2000 £100, U1800 £100",
        "Performance prizes: U2000 £100, U1800 £100",
        "Top local 2nd $90, 3rd $50",
        "Team prizes: 1st $90, 2nd $70, 3rd $50",
        "Team trophies to top 2 K-3, top K-5",
        "Blitz: U1800 $50, U1600 $20",
        "Sponsored: U1800 $50, U1600 $20",
        "Open 2025",
        "U1500 1450",
        "U1200 20 players each round",
        "U1400 $50 gift card",
        "Junior 10.30",
        "Trophies",
        "No playoffs",
        "Top 4 play off for the title",
        "Ties for 3rd go to a playoff",
        "Local prizes are not shared",
    ],
)
def test_words_that_cannot_be_placed_are_listed_and_change_nothing(words):
    assert brief(f"200-100. {words}") == "Place 200 100"
    assert read_announcement(f"200-100. {words}").unplaced == (words,)


@pytest.mark.parametrize(
    "words",
    [
        "2 biggest upsets $25 each",
        "each class $50",
        "3 x $50",
        "class prizes $50",
        "plus score $20",
    ],
)
def test_counts_are_not_further_places(words):
    assert brief(f"$200-100, {words}") == "Place 200 100"
    assert read_announcement(f"$200-100, {words}").unplaced == (words,)


@pytest.mark.parametrize(
    "words",
    ["Jan. 10-11", "March 3, 2025", "Rds.: 12-10", "Byes: 1-3", "HR: $99-99", "1st May 2026"],
)
def test_dates_hours_and_rooms_are_not_the_place_prizes(words):
    assert brief(f"{words}. 1st $200, 2nd $100") == "Place 200 100"


def test_a_section_named_for_its_rating_has_place_prizes():
    assert brief("Under 2100: $800-400, top U1900 $300") == "Place 800 400; U1900 300"
    doubtful = read_announcement("Open: $500-300. U2000: $400-200.")
    assert "U2000 is taken as a class" in doubtful.warnings[0]
    assert brief("2 sections. Open: $500-300. U2000: $400-200.") == "Place 500 300"


@pytest.mark.parametrize(
    "text",
    [
        "Best performance U2000 £100, U1800 £100. U1600 £40",
        "Top local U2000 $50, top U1600 $40",
        "Top local $50, U1600 $40",
        "Top team: $50, U1600 $40",
        "Team prizes\n1st $90\nU1000 $50\n\nU1600 $40",
    ],
)
def test_a_class_stands_after_prizes_that_cannot_be_placed(text):
    assert brief(text) == "U1600 40"


def test_words_after_a_prize_leave_it_standing():
    assert brief("U1800 $50 plus free entry") == "U1800 50"
    assert read_announcement("U1800 $50 plus free entry").unplaced == ("free entry",)


@pytest.mark.parametrize(
    ("text", "warning"),
    [("$$400: 200-100", "add up to 300, but 400"), ("1st $50, 3rd $10", "no amount for 2nd")],
)
def test_warnings(text, warning):
    assert warning in read_announcement(text).warnings[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Good luck", "no prize was found"),
        ("1st $1.500", "could be thousands"),
        ("1" * 10_001, "limit"),
    ],
    ids=range(3),
)
def test_refused(text, message):
    with pytest.raises(InputError, match=message):
        read_announcement(text)


@pytest.mark.parametrize("words", ["12", "90/30", "2025-26", "12-10", "Trophies to 12", "Top 25"])
def test_a_number_alone_is_no_cash(words):
    assert brief(f"{words}. U1600 $40") == "U1600 40"


@pytest.mark.parametrize(
    ("text", "lists", "currency"),
    [
        ("1st $100", "Place 100", "USD"),
        ("1st 100, 2nd 50", "Place 100 50", None),
        ("Prizes in CAD. $500-300", "Place 500 300", "CAD"),
        ("1st CHF 1'000.-, 2nd CHF 500.-", "Place 1000 500", "CHF"),
        ("1st 1 500 EUR 2nd 750,50 EUR best U18 100 EUR", "Place 1500 750.50; U18 100", "EUR"),
        ("1 500 €\n2 300 €", "Place 500 300", "EUR"),
        ("1. 12.000 Kč\n2. 8.000 Kč", "Place 12000 8000", "CZK"),
        ("1st 5.000 kr, 2nd 2.500 kr", "Place 5000 2500", None),
        ("1st Rs. 1,00,000/- 2nd Rs.50,000/-", "Place 100000 50000", "INR"),
        ("1st Rs.\xa0 900, 2nd Rs.\xa0500", "Place 900 500", "INR"),
        ("\ufeff1st 1\u202f200\xa0€", "Place 1200", "EUR"),
        ("1st £90, 2nd €50", "Place 90 50", None),
    ],
)
def test_currencies_and_their_separators(text, lists, currency):
    assert (brief(text), read_announcement(text).currency) == (lists, currency)


def test_the_samples_that_were_misread(shared):
    folder = shared / "cases/files"
    index = json.loads((folder / "index.json").read_text(encoding="utf-8"))
    cases = [case for case in index if case["file"].startswith("announcement")]
    assert len(cases) >= 12
    for case in cases:
        read = read_announcement((folder / case["file"]).read_text(encoding="utf-8"))
        prizes, rules, expected = read.setup.prizes, read.setup.rules, case["expected"]
        found = {
            "cash": {each.name.lower(): list(map(str, each.cash)) for each in prizes},
            "trophies": {each.name.lower(): len(each.trophies) for each in prizes},
            "lists": len(prizes),
            "total": f"{read.total.normalize():f}",
            "guaranteed_places": rules.based_on and rules.based_on.guaranteed_places,
            "bonus": str(rules.clear_winner_bonus),
            "currency": read.currency,
            "team_trophies": sum(len(each["trophies"]) for each in read.contests),
        }
        assert expected.pop("warning", "") in " ".join(read.warnings), case["file"]
        for key in expected.keys() & {"cash", "trophies"}:
            expected[key] = {name.lower(): value for name, value in expected[key].items()}
        assert {key: found[key] for key in expected} == expected, case["file"]


def test_the_examples_in_the_manual():
    page = (ROOT / "docs/announcements.md").read_text(encoding="utf-8")
    section, event = map(read_announcement, re.findall(r"```\n(.*?)```", page, re.DOTALL))
    assert (section.total, section.unplaced, section.warnings) == (1000, (), ())
    assert [each.name for each in event.sections] == ["Open", "Under 1800", "Under 1400"]
    assert event.based_on.event_fund == sum(each.total for each in event.sections)


def test_a_band_from_the_top_down_is_the_same_band():
    _, band = read_announcement("$200-100, 1999-1800 $50").setup.prizes
    assert (band.min_rating, band.max_rating, band.cash) == (1800, 1999, (50,))
