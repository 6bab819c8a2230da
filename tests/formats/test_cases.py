"""The small files that ../shared/cases/files lists, each with its right values."""

import json

import pytest

from clinch import InputError, prize_report
from clinch_service.formats import read_files

READ = """
    vega_standings_names.html vega_crosstable.html vega_pairings_running.html
    swissperfect_export.txt chess_results_portuguese.html swisschess_progress_table.txt
    papi_grille.html swisssys_wall_chart.html lichess_extra_round.trf
    trf_half_point_allocated_bye_xxs.trf double_round_blitz_pairs.csv club_sheet_default_words.csv
    club_all_play_all_game_list.csv trf_penalty_points.trf trf_clubs_in_individual_event.trf
    trf_fide_ratings_only.trf trf_birth_dates.trf
""".split()  # noqa: SIM905


@pytest.fixture(scope="module")
def case(shared):
    folder = shared / "cases/files"
    index = {each["file"]: each for each in json.loads((folder / "index.json").read_text())}

    def read(name, **options):
        (reading,) = read_files([(name, (folder / name).read_bytes())], **options)
        return reading, dict(index[name]["expected"])

    return read


@pytest.mark.parametrize("name", READ)
def test_gives_its_values(case, name):
    reading, expected = case(name)
    section, scores = reading.section, reading.section.scores()
    found = {
        "players": len(section.players),
        "round": section.latest_round,
        "remaining_games": len(section.open_games),
        "state": prize_report(section).state,
        "scores": {p.name: f"{scores[p.id] / 2:g}" for p in section.players},
        "ratings": {p.name: p.rating for p in section.players},
        "teams": {
            team: [p.name for p in section.players if team in p.teams.values()]
            for team in expected.get("teams", ())
        },
        "born": {p.name: p.born for p in section.players},
    }
    assert section.name != expected.pop("section_name_not", "at")
    for key in expected:
        value = found[key]
        shown = {n: value[n] for n in expected[key]} if isinstance(value, dict) else value
        assert shown == expected[key]


@pytest.mark.parametrize("rounds", [None, 3])
def test_standings_from_before_the_last_round(case, rounds):
    with pytest.raises(InputError, match="the file shows a round to come"):
        case("vega_standings_before_last_round.html", rounds=rounds)


def test_team_standings_are_not_players(case):
    with pytest.raises(InputError, match="team"):
        case("wintd_team_standings.txt")


def test_a_reentry_wins_once(case):
    reading, _ = case("reentry_two_prizes.csv")
    prizes = [{"name": "Place", "cash": [100, 50]}, {"name": "U", "max_rating": 1799, "cash": [40]}]
    report = prize_report(reading.section.changed(prizes=prizes))
    assert [p.max_cash for p in report.players if p.name == "Olle Brook" and p.max_cash] == [100]
    assert "Olle Brook has two rows" in reading.warnings[0]
