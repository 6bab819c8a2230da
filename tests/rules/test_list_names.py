import pytest

from clinch import Section, prize_report

PLAYERS = [
    {"id": 1, "name": "Player 1", "rating": 1950, "age": 40, "grade": 12},
    {"id": 2, "name": "Player 2", "rating": 1100, "age": 9, "grade": 3},
]


def notes(name, **ranges):
    prizes = [{"name": name, "cash": [10], **ranges}]
    report = prize_report(Section.parse({"players": PLAYERS, "prizes": prizes}))
    return [each for each in report.messages if each.code == "name_mismatch"]


def test_a_renamed_list_is_told_of_its_old_bound():
    (note,) = notes("U1800", max_rating=1599)
    assert note.text.startswith("U1800 is open to any rating up to 1599, which is not")
    assert (note.audience, note.place) == ("director", "prizes[0]")


@pytest.mark.parametrize(
    ("name", "ranges"),
    [
        ("Under 1400", {"max_rating": 1599}),
        ("Best u-1800", {"max_rating": 1800}),
        ("U1800/Unr", {"max_rating": 1599, "unrated": "also"}),
        ("U1800", {}),
        ("U1800", {"min_rating": 1600}),
        ("1400\u20131599", {"min_rating": 1600, "max_rating": 1799}),
        ("1600 and under", {"max_rating": 1399}),
        ("2000+", {"min_rating": 2200}),
        ("Class A", {"min_rating": 1600, "max_rating": 1799}),
        ("Under 14", {"max_age": 11}),
        ("U14", {"max_rating": 1999}),
        ("Over 65", {"min_age": 50}),
        ("Ages 8-10", {"min_age": 8, "max_age": 12}),
        ("Grade 4", {"min_grade": 3, "max_grade": 3}),
        ("Grades K-5", {"min_grade": 0, "max_grade": 3}),
    ],
)
def test_a_name_that_says_otherwise(name, ranges):
    assert len(notes(name, **ranges)) == 1


@pytest.mark.parametrize(
    ("name", "ranges"),
    [
        ("U1800", {"min_rating": 1600, "max_rating": 1799}),
        ("U2000", {}),
        ("U12", {"max_age": 11}),
        ("U12", {"max_age": 12}),
        ("U14", {"max_rating": 1399}),
        ("U1200 over 50", {"max_rating": 1199, "min_age": 50}),
        ("0-1199", {"max_rating": 1199}),
        ("Class A", {"min_rating": 1750, "max_rating": 1999}),
        ("Grade K", {"min_grade": 0, "max_grade": 0}),
        ("K-3", {"max_grade": 3}),
        ("Club cup 2025-2026", {"max_rating": 1599}),
        ("Score 3+", {}),
    ],
)
def test_a_name_that_fits_or_says_nothing(name, ranges):
    assert notes(name, **ranges) == []
