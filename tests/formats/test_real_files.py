"""Files that pairing programs wrote. They are other people's, so they are read from ../shared."""

import functools

import pytest

from clinch import InputError, prize_report
from clinch.section import PrizeList
from clinch_service.formats import merge, read_files

BRITISH = "chess-results/british2026_crosstable_final_round_paired.html"
BRITISH_BOARDS = "chess-results/british2026_round9_pairings_no_results.html"
JEDDAH = "chess-results/jeddah2026_crosstable_round2_paired.html"
JEDDAH_BOARDS = "chess-results/jeddah2026_round2_pairings_partly_finished.html"
RESERVE = "wintd/perelman2020_reserve_xtable_round4_paired.txt"
SHEETS = "wintd/perelman2020_round4_pairing_sheets.txt"
SJSON = "swisssys-sjson/swisssys_11.52_two_player_test.sjson"
REPORT = [f"uschess-dbf/swisssys_two_player_test/T{letter}EXPORT.DBF" for letter in "DHS"]

# Players, latest round, planned rounds, open games, and the first row's rating and score.
READ = {
    BRITISH: (108, 9, 9, 47, 2597, 6),
    BRITISH_BOARDS: (108, 9, 9, 47, 2514, 6.5),
    JEDDAH: (32, 2, 7, 16, 2409, 1),
    JEDDAH_BOARDS: (32, 2, 7, 7, 2409, 2),
    "chess-results/frome2026_open_crosstable.html": (38, 5, None, 0, 2345, 4),
    "chess-results/moscow_open_2018_crosstable.csv": (220, 9, None, 0, 2530, 8),
    "wintd/club_30p_with_tiebreaks.txt": (30, 4, None, 0, 2180, 4),
    RESERVE: (7, 4, None, 3, 1471, 3),
    SJSON: (2, 1, None, 0, 2000, 1),
    "swisssys-text/london_on_club_30p_anonymised.tsv": (30, 7, None, 0, 1935, 6),
    "trf/bunratty_masters_2011.trf": (34, 6, None, 0, 2658, 4),
    "trf/fide_example_karl_mala_2005_284p.trf": (284, 7, None, 0, 2558, 6),
    "trf/lichess_2020_13p.trf": (13, 10, 10, 0, None, 8),
    # Its line 172 ranks by the national rating, 2200, ahead of FIDE's 2840.
    "trf/trf26_sharly_16p.trf": (16, 5, 5, 0, 2200, 3.5),
    "trf/trfx_gros_2010_52p_after_round4.trf": (52, 4, 9, 0, 2527, 4),
    "uschess-msa/tournamentinfo.txt": (64, 7, None, 0, 1794, 6),
}
REFUSED = {
    "chess-results/open_top150_truncated.xlsx": "row 2 .* opponent 256 is missing.* truncated",
    "trf/trf26_team_sample_249p.trf": "line 17: this is a team event",
    "pgn/vega_anzac2025_round5_unfinished.pgn": "PGN has no standings",
    "pgn/vega_bestinthewest2025_round5_results.pgn": "forfeits, byes and unfinished games",
}


@pytest.fixture(scope="module")
def real(shared):
    @functools.cache
    def read(*names, update=False):
        files = [(name, (shared / "real-files" / name).read_bytes()) for name in names]
        return read_files(files, update=update)

    return read


def scores_by_name(section):
    scores = section.scores()
    return {player.name: scores[player.id] / 2 for player in section.players}


def test_every_real_file_is_covered(shared):
    listed = (shared / "real-files/SOURCES.tsv").read_text().splitlines()[1:]
    assert {line.split("\t")[0] for line in listed} == {*READ, *REFUSED, *REPORT, SHEETS}


@pytest.mark.parametrize("name", READ)
def test_reads(real, name):
    (reading,) = real(name)
    section, first = reading.section, reading.section.players[0]
    sizes = (len(section.players), section.latest_round, section.rounds, len(section.open_games))
    assert (*sizes, first.rating, section.scores()[first.id] / 2) == READ[name]


@pytest.mark.parametrize("name", READ)
def test_the_same_file_twice_changes_nothing(real, name):
    live = real(name)[0].section.with_boards()
    again = merge(live, real(name, update=True)[0])
    assert (again.section, again.questions) == (live, ())


@pytest.mark.parametrize("name", REFUSED)
def test_refused(real, name):
    with pytest.raises(InputError, match=REFUSED[name]):
        real(name)


def test_totals_above_the_results_are_kept_and_named(real):
    (reading,) = real("trf/bunratty_masters_2011.trf")
    assert [each.split()[1] for each in reading.warnings] == ["29", "31", "32", "38", "47"]
    assert scores_by_name(reading.section)["O'Connor, Jonathan"] == 2.5


def test_the_dummy_player_can_win_nothing(real):
    (reading,) = real("trf/fide_example_karl_mala_2005_284p.trf")
    assert [player.name for player in reading.section.players if player.ineligible] == ["spielfrei"]


def test_the_rating_report_and_the_sjson_of_one_event_agree(real):
    report, sjson = real(*REPORT, SJSON)
    assert report.section.players == sjson.section.players
    assert report.section.with_boards().scores() == sjson.section.scores() == {1: 2, 2: 0}


def test_wintd_sheets_give_boards_and_colours_to_the_crosstable(real):
    reserve, top = (reading.section for reading in real(RESERVE, SHEETS))
    seats = [(game.board, game.white, game.black, game.colours) for game in reserve.open_games]
    assert sorted(seats) == [(201, 2, 1, True), (202, 4, 3, True), (203, 5, 7, True)]
    assert reserve.name == "Reserve"
    assert reserve.scores() == real(RESERVE)[0].section.scores()
    assert (len(top.players), len(top.open_games), top.latest_round) == (12, 6, 4)
    assert scores_by_name(top)["Grochowski, Rob"] == 1.5


def test_a_pairing_page_brings_results_to_the_crosstable(real):
    (reading,) = real(JEDDAH_BOARDS, JEDDAH)
    assert (len(reading.section.players), len(reading.section.open_games)) == (32, 7)
    assert reading.warnings == ()


@pytest.mark.parametrize(
    ("name", "games", "finished"),
    [
        ("vega_anzac2025_round5_unfinished", 18, 0),
        ("vega_bestinthewest2025_round5_results", 51, 50),
    ],
)
def test_pgn_fills_in_games_that_are_paired(real, name, games, finished):
    (reading,) = real(f"pgn/{name}.pgn", update=True)
    blank = [game.changed(result=None) for game in reading.section.games]
    merged = merge(reading.section.changed(games=blank).with_boards(), reading).section
    assert (len(merged.games), len(merged.open_games)) == (games, games - finished)


@pytest.mark.parametrize("names", [[BRITISH], [BRITISH, BRITISH_BOARDS]])
def test_the_british_championship_has_ranges_with_the_limit_lifted(real, names):
    (reading,) = real(*names)
    prizes = [PrizeList.parse({"name": "Place", "cash": [5000, 2500, 1000]})]
    section = reading.section.changed(prizes=prizes)
    limited = prize_report(section)
    assert (limited.state, limited.remaining_games) == ("over_limit", 47)

    report = prize_report(section.changed(rules={"clinch_limit": "all"}))
    lines = {line.name: line for line in report.players}
    assert report.state == "final_round"
    assert (lines["Royal Shreyas"].min_cash, lines["Royal Shreyas"].max_cash) == (0, 5000)
    assert lines["Chapman Luke"].status == "out"
