"""The main job on real input: a FIDE rating report's last round, entered board by board."""

import json
import re
import subprocess
import sys

from tests.service.running import answer

TRF = "real-files/trf/fide_example_karl_mala_2005_284p.trf"
PRIZES = {
    "prizes": [
        {"name": "Place", "cash": ["1000", "700", "500", "300", "200", "100"]},
        {"name": "U2000", "max_rating": 1999, "cash": ["200", "100"]},
        {"name": "1500-1799", "min_rating": 1500, "max_rating": 1799, "cash": ["120", "60"]},
    ]
}
ROUND_7 = 91 + 6 * 10
RESULT = ROUND_7 + 7


def without_last_results(trf):
    def blanked(line):
        paired = line.startswith(b"001") and line[ROUND_7 : ROUND_7 + 4].strip(b" 0\r\n")
        return line[:RESULT] + b" " + line[RESULT + 1 :] if paired else line

    return b"".join(map(blanked, trf.splitlines(keepends=True)))


def awards(report):
    return {p["name"]: p["min_cash"] for p in report["players"] if p["status"] == "won"}


def test_karl_mala_from_the_file_to_locked_awards(own_service, shared, tmp_path):
    service, api = own_service, own_service.api
    trf = shared / TRF

    def load(data):
        files = {"files": ("mala.trf", data)}
        plan = {"plan": json.dumps([{"index": 0, "rounds": 7}])}
        path = f"/api/tournaments/{service.tournament()}/imports"
        return answer(api.post(path, files=files, data=plan))["sections"][0]["into"]

    def boards(section):
        return answer(api.get(f"/api/sections/{section}/boards"))["boards"]

    def pair(game):
        return game["white"]["id"], game["black"]["id"]

    results = {pair(game): game["result"] for game in boards(load(trf.read_bytes()))}
    section = load(without_last_results(trf.read_bytes()))
    answer(api.put(f"/api/sections/{section}/prizes", json=PRIZES))
    games = boards(section)
    assert len(games) > 100
    assert {game["result"] for game in games} == {None}

    # Forfeits are known at the start of a round, and the top boards finish last.
    games.sort(key=lambda game: ("F" not in results[pair(game)], -game["board"]))
    with service.socket(f"/api/sections/{section}/live") as viewer:
        viewer.next()
        for left, game in zip(reversed(range(len(games))), games, strict=True):
            version = service.result(section, 7, game["board"], results[pair(game)])
            if left <= 11:
                assert viewer.until(version=version)["remaining_games"] == left
        answer(api.post(f"/api/sections/{section}/lock", json={"version": version}))
        assert viewer.next()["banner"] == "FINAL AWARDS"

    states = list(dict.fromkeys(message["state"] for message in viewer.heard))
    assert states == ["over_limit", "final_round", "awaiting_lock", "locked"]
    versions = [message["version"] for message in viewer.heard]
    assert versions == sorted(set(versions))
    banners = "\n".join(message["banner"] for message in viewer.heard)
    clinched = [int(count) for count in re.findall(r"(\d+) clinched", banners)]
    assert len(clinched) == 10
    assert clinched == sorted(clinched)
    assert clinched[-1] > 0

    (tmp_path / "prizes.json").write_text(json.dumps(PRIZES))
    command = ["prizes", trf, "--prizes", tmp_path / "prizes.json", "--json"]
    printed = subprocess.check_output([sys.executable, "-m", "clinch_service", *command])
    report, log = service.report(section), api.get(f"/api/sections/{section}/events").json()
    assert awards(report) == awards(json.loads(printed))
    assert {award["name"]: award["cash"] for award in viewer.heard[-1]["awards"]} == awards(report)
    assert len(awards(report)) >= 10

    service.kill()
    service.start()
    assert service.report(section) == report
    assert api.get(f"/api/sections/{section}/events").json() == log


def test_the_finished_file_over_the_unfinished_one_gives_the_same_awards(service, shared):
    finished = (shared / TRF).read_bytes()

    def report_after(*saves):
        path = f"/api/tournaments/{service.tournament()}/imports"
        for data in saves:
            (done,) = answer(service.api.post(path, files={"files": ("mala.trf", data)}))[
                "sections"
            ]
            assert done["questions"] == []
        section = f"/api/sections/{done['into']}"
        answer(service.api.put(f"{section}/prizes", json=PRIZES))
        answer(service.api.patch(section, json={"rounds": 7}))
        return service.report(done["into"])

    followed = report_after(without_last_results(finished), finished)
    assert followed["state"] == "awaiting_lock"
    assert followed["players"] == report_after(finished)["players"]
