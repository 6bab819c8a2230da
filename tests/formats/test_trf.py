import pytest

from clinch import InputError, Result
from tests.formats.programs import trf
from tests.formats.simulated import gist, read, swiss


def line(number, points, *cells, name=None, rating=1500):
    who = f"001 {number:4}      {name or f'Player {number}':33} {rating:>4}"
    return f"{who:80}{points:>4}     " + "".join(f"  {cell:>8}" for cell in cells) + "\n"


@pytest.mark.parametrize(
    ("white", "black", "result"),
    [
        ("2 w 1", "1 b 0", Result.WHITE_WINS),
        ("2 w D", "1 b d", Result.DRAW),
        ("2 w L", "1 b W", Result.BLACK_WINS),
        ("2 w +", "1 b -", Result.WHITE_BY_FORFEIT),
        ("2 - -", "1 - -", Result.DOUBLE_FORFEIT),
        ("2 w  ", "1 b  ", None),
        ("2 w Z", "1 b Z", None),
        ("2 w ?", "1 b ?", None),
    ],
)
def test_results(white, black, result):
    (game,) = read(line(1, "", white) + line(2, "", black)).section.games
    assert (game.white, game.result, game.colours) == (1, result, "w" in white)


@pytest.mark.parametrize(
    ("cell", "header", "halves"),
    [
        ("0000 - U", "", 2),
        ("0000 - U", "162  W 1.0    P 0.5\n", 1),
        ("0000 - F", "", 2),
        ("0000 - +", "", 2),
        ("H", "", 1),
        ("0000 - Z", "", 0),
        ("", "", 0),
        ("", "240 H   1    3\n", 1),
    ],
)
def test_byes(cell, header, halves):
    text = header + line(1, "1.0", "2 w 1") + line(2, "0.0", "1 b 0") + line(3, "", cell)
    assert [(bye.player, bye.points * 2) for bye in read(text).section.byes] == [(3, halves)]


@pytest.mark.parametrize(("header", "rounds"), [("XXR 5", 5), ("142 4", 4), ("122 G/90", None)])
def test_planned_rounds(header, rounds):
    assert read(trf(swiss(), header)).section.rounds == rounds


def test_a_blanked_result_is_open_though_the_total_still_counts_it():
    reading = read(line(1, "1.0", "2 w  ") + line(2, "0.0", "1 b  "))
    assert reading.section.scores() == {1: 0, 2: 0}
    assert "line 1 (Player 1): the total is 1" in reading.warnings[0]


def test_many_doubts_are_counted_and_not_listed():
    pairs = (line(n, "1.0", f"{n + 50} w  ") + line(n + 50, "", f"{n} b  ") for n in range(1, 31))
    assert read("".join(pairs)).warnings[25:] == ("there are 5 more doubts of these kinds",)


def test_an_odd_result_is_pointed_out():
    reading = read(line(1, "0.0", "2 w 0") + line(2, "0.0", "1 b 0"))
    assert "scored 0-0, which is unusual" in reading.warnings[0]


def test_columns_padded_by_bytes():
    event = swiss(name="Jouéuré {}")
    by_bytes = [
        each[:40] + each[42:] if each[:3] == "001" else each for each in trf(event).splitlines()
    ]
    assert gist(read("\n".join(by_bytes)).section) == gist(event)


@pytest.mark.parametrize(
    ("header", "ratings"),
    [
        ("032 USA", [1234, 1500, 1500, 1500]),
        ("032 CAN\n172 USA NIDOF", [1234, 1111, 1900, 1500]),
        ("032 USA\n172 HBFN", [1234, 1500, 1900, 1500]),
        ("172 USA LBFN", [1234, 1111, 1500, 1500]),
    ],
)
def test_national_ratings_count_as_the_file_ranks_by_them(header, ratings):
    national = "".join(f"USA    {n}{'':40}{r}\n" for n, r in enumerate([1234, 1111, 1900], 1))
    players = line(1, "", rating=0) + "".join(line(n, "") for n in (2, 3, 4))
    reading = read(f"{header}\n{players}{national}")
    assert [player.rating for player in reading.section.players] == ratings
    assert "national ratings" in reading.warnings[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            line(1, "1.0", "2 w 1") + line(2, "1.0", "1 b 1"),
            r"line 1 \(Player 1\), round 1: .*disagree",
        ),
        (line(1, "1.0", "2 w 1") + line(2, "0.0", "1 b  "), "line 2 .* has no result"),
        (line(1, "1.0", "2 w 1") + line(2, "0.0", "1 w 0"), "same colour"),
        (line(1, "0.5", "2 w 1") + line(2, "0.0", "1 b 0"), "line 1 .*total is 0.5.* add up to 1"),
        (line(1, "3.0", "2 w 1") + line(2, "0.0", "1 b 0"), "line 1 .*total is 3"),
        (line(1, "1.0", "2 w 1") + line(2, "0.0", "0000 - Z"), "has no opponent in that round"),
        (line(1, "1.0", "3 w 1") + line(2, "0.0", "1 b 0"), "opponent 3 is missing"),
        (line(1, "1.0", "1 w 1"), "their own opponent"),
        (line(1, "") + line(1, ""), "line 2 .*the number 1 is also that of line 1"),
        (line(1, "", "2 w Q") + line(2, "", "1 b 0"), "line 1 .*round 1: '2 W Q'"),
        (line(1, "", rating="abc"), "'abc' is not a rating"),
        ("092 Team Swiss\n" + line(1, ""), "line 1: this is a team event"),
        ("162  W 3.0    D 1.0\n" + line(1, ""), "line 1: W scores 3.0"),
        ("162  A 0.5\n" + line(1, ""), "line 1: A scores 0.5"),
        ("XXR 1\n" + line(1, "", "H", "H"), "line 1: 1 rounds are planned, but the file has 2"),
        ("012 Open\n022 Nowhere\n", "lists no players"),
    ],
)
def test_refused(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


PAIR = line(1, "1.0", "2 w 1") + line(2, "0.0", "1 b 0")


@pytest.mark.parametrize(
    ("points", "record", "halves"),
    [
        ("0.5", "299          -0.5  000    1", [1, 0]),
        ("1.0", "299          -0.5  001    1", [1, 0]),
        ("2.0", "299           1.0  000    1", [4, 0]),
        ("1.0", "299 L         0.5  001    2", [2, 1]),
    ],
)
def test_penalty_and_bonus_points(points, record, halves):
    reading = read(PAIR.replace("1.0", points) + record + "\n")
    assert (list(reading.section.scores().values()), reading.warnings) == (halves, ())


def test_clubs_are_told_from_teams_by_who_plays_whom():
    games = PAIR + line(3, "1.0", "4 w 1") + line(4, "0.0", "3 b 0")
    clubs = "".join(f"013 {name:31}{{:5}}{{:5}}\n" for name in ("Oak", "Elm"))
    assert len(read(games + clubs.format(1, 2, 3, 4)).section.players) == 4
    assert len(read("192 FIDE_DUTCH\n" + games + clubs.format(1, 3, 2, 4)).section.players) == 4
    with pytest.raises(InputError, match="team event"):
        read(games + clubs.format(1, 3, 2, 4))
