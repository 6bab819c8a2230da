"""The tiebreak order and the ranking that a file gives."""

import csv
import json

import pytest

from clinch import Section, prize_report
from clinch_service.formats import read_files
from clinch_service.formats.merging.merge import merge
from tests.rules.fide_checker import our_values, simulated_trf
from tests.rules.sections import codes

# Simulated. Players 2 and 4 tie; Sonneborn-Berger puts 2 first, and US Chess's order puts 4.
CROSSTABLE = """\
No.;Name;Rtg;1.Rd;2.Rd;3.Rd;Pts.;Rk.;TB1
1;Player 1;2105;4w1;2b½;3w1;2.5;1;4
2;Player 2;1950;5b1;1w½;6b½;2;2;2.5
3;Player 3;1820;6w1;4b0;1b0;1;4;0.5
4;Player 4;1700;1b0;3w1;5b1;2;3;2
5;Player 5;1540;2w0;6b1;4w0;1;5;0.5
6;Player 6;1300;3b0;5w0;2w½;0.5;6;1
"""


def read(text):
    return read_files([("event", text.encode())])[0]


def with_trophies(section, count=3, **rules):
    prizes = [{"name": "Place", "trophies": [f"Cup {n}" for n in range(count)]}]
    return section.changed(prizes=prizes, rules=rules, rounds=section.latest_round)


def winners(section):
    names = {player.id: player.name for player in section.players}
    return [line.winners and names[line.winners[0]] for line in prize_report(section).prizes]


@pytest.mark.parametrize("name", ["crosstable", "standings"])
def test_the_shared_cases(shared, name):
    path = shared / f"cases/files/chess_results_rank_ignored_{name}.csv"
    index = json.loads((path.parent / "index.json").read_text())
    (expected,) = next(each["expected"] for each in index if each["file"] == path.name).values()
    section = read(path.read_text()).section
    section = section.changed(prizes=[{"name": "Place", "trophies": ["1", "2", "3"]}])
    assert winners(section) == expected
    assert "tiebreaks_incomplete" not in codes(prize_report(section))


def test_the_top_twenty_of_a_real_open(shared):
    path = shared / "real-files/chess-results/moscow_open_2018_crosstable.csv"
    (reading,) = read_files([(path.name, path.read_bytes())])
    rows = list(csv.reader(path.read_text().splitlines(), delimiter=";"))[3:23]
    assert winners(with_trophies(reading.section, 20)) == [row[2].strip() for row in rows]
    assert reading.section.file_order.proposed == ("BH", "BH/C1", "DE", "SB")
    chosen = with_trophies(reading.section, 20, tiebreaks=["modified_median"])
    assert "ranking_differs" in codes(prize_report(chosen))


def test_a_real_legend_gives_the_pages_order_as_far_as_it_parts_players(shared):
    path = shared / "real-files/chess-results/frome2026_open_crosstable.html"
    section = with_trophies(read_files([(path.name, path.read_bytes())])[0].section)
    assert section.tiebreaks == ("DE", "PS")
    ours = our_values(section, section.tiebreaks)
    ranked = [ours[p.id][0] for p in sorted(section.players, key=lambda p: p.official.rank)]
    assert ranked == sorted(ranked)


def test_the_directors_choice_comes_first_with_a_warning():
    section = read(CROSSTABLE).section
    assert winners(with_trophies(section))[1] == "Player 2"
    chosen = with_trophies(section, tiebreaks=["WIN"])
    assert winners(chosen)[1] == "Player 4"
    assert "ranking_differs" in codes(prize_report(chosen))
    assert "ranking_differs" not in codes(prize_report(with_trophies(section, tiebreaks=["SB"])))
    assert Section.parse(section.to_json()) == section


def test_a_correction_voids_the_ranking_even_if_no_score_changes():
    section = with_trophies(read(CROSSTABLE).section.with_boards())
    board = next(game.board for game in section.games if (game.round, game.white) == (1, 1))
    corrected = section.with_results({(1, board): "1F-0F"})
    assert "tiebreaks_incomplete" in codes(prize_report(corrected))
    assert winners(corrected) == winners(
        with_trophies(corrected, tiebreaks=corrected.tiebreaks[1:])
    )
    assert winners(corrected.with_results({(1, board): "1-0"})) == winners(section)


def test_no_tie_is_clinched_until_the_final_ranking_comes():
    finished = with_trophies(read(CROSSTABLE).section.with_boards())
    last = next(game.board for game in finished.games if (game.round, game.white) == (3, 1))
    running = finished.with_results({(3, last): None})
    report = prize_report(running)
    assert {line.status for line in report.prizes} == {"pending"}
    assert "ranking_to_come" in codes(report)
    assert winners(merge(running, read(CROSSTABLE)).section) == winners(finished)


def test_a_late_file_does_not_change_the_order_that_was_promised():
    unranked = "\n".join(line.rsplit(";", 2)[0] for line in CROSSTABLE.splitlines()) + "\n"
    section = with_trophies(read(unranked).section)
    merged = merge(section, read(CROSSTABLE))
    assert winners(merged.section) == winners(section)
    assert any("the order in force is kept" in warning for warning in merged.warnings)
    assert "ranking_differs" in codes(prize_report(merged.section))


def test_final_standings_rank_the_games_that_give_their_scores():
    standings = "Rk.;SNo;Name;Pts.\n" + "".join(
        f"{rank};{n};Player {n};{score}\n"
        for rank, (n, score) in enumerate([(1, 2.5), (4, 2), (2, 2), (3, 1), (5, 1), (6, 0.5)], 1)
    )
    merged = merge(with_trophies(read(CROSSTABLE).section), read(standings)).section
    assert winners(merged)[1] == "Player 4"
    assert "tiebreaks_incomplete" not in codes(prize_report(merged))


@pytest.mark.parametrize(
    "rows",
    ["1,A,2\n2,B,2\n3,C,1", "2,A,2\n3,B,2\n1,C,1", "1-2,A,2\n,B,2\n3,C,1"],
    ids=["row numbers", "out of step", "shared places"],
)
def test_what_is_no_ranking(rows):
    assert read(f"Place,Name,Score\n{rows}\n").section.file_order.tiebreaks == ()


@pytest.mark.parametrize(
    ("legend", "order"),
    [
        ("Buchholz Tie-Break Variable (2023) (Gamepoints, Cut1)", "BH/C1"),
        ("Direct Encounter (DE) (Forfeited games count)", "DE/P"),
        ("Number of wins including byes (WIN) (Gamepoints, Forfeited games count)", "WIN"),
        ("Number of games won with black (BWG) (Gamepoints)", "BWG"),
        ("Sonneborn-Berger-Tie-Break variable", "SB"),
        ("Buchholz Tie-Breaks (variabel with parameter)", "official"),
        ("Manually input (after Tie-Break matches)", "official"),
    ],
)
def test_legends(legend, order):
    found = read(f"{CROSSTABLE}\nAnnotation:\nTie Break1: {legend}\n").section
    assert found.file_order.tiebreaks == (order,)
    assert found.fide_edition == (2024 if "2023" in legend else 2026)


@pytest.mark.parametrize(
    ("lines", "order", "edition"),
    [
        ("202 de,bh/c1,SB\n042 2026/03/01", ("DE", "BH/C1", "SB"), 2026),
        ("212 PTS,BH:GP/C1, WIN\n042 28.02.2026", ("BH/C1", "WIN"), 2024),
        ("202 BH-C1,OTHER_X,SB\n042 May 29, 2025", ("BH/C1", "official"), 2024),
        ("212 PTS", (), 2026),
    ],
)
def test_a_trfs_order(lines, order, edition):
    kept = [x for x in simulated_trf(1).splitlines() if x[:3] not in ("202", "042")]
    section = read("\n".join([*kept, lines, ""])).section
    assert (section.file_order.tiebreaks, section.fide_edition) == (order, edition)
    assert section.changed(rules={"tiebreaks": ["BH"]}).fide_edition == 2026


def test_unnamed_columns_are_recognised_by_their_values():
    text, order = simulated_trf(0), ["BH/C1", "SB", "ARO"]
    section = read(text).section
    order = order[: 2 + all(player.rating for player in section.players)]
    values = our_values(section.changed(file_order={"fide_edition": 2024}), order)
    cells = {(bye.player, bye.round): f"-{bye.points}" for bye in section.byes}
    for game in section.games:
        for side, (one, other) in enumerate([(game.white, game.black), (game.black, game.white)]):
            mark = ("0½1" if game.result.played else "- +")[game.result.halves[side]]
            cells[one, game.round] = f"{other}{'wb'[side]}{mark}"
    rounds = range(1, section.latest_round + 1)
    rows = [
        ["No.", "Name", "Rtg", *(f"{n}.Rd" for n in rounds), "TB1", "TB2", "TB3"][
            : 3 + len(rounds) + len(order)
        ]
    ]
    for p in section.players:
        rows += [
            [
                p.id,
                p.name,
                p.rating or 0,
                *(cells[p.id, n] for n in rounds),
                *map(float, values[p.id][1:]),
            ]
        ]
    found = read("".join(";".join(map(str, row)) + "\n" for row in rows)).section.file_order
    assert (found.tiebreaks, list(found.proposed)) == ((), order)
