"""One changed byte in a section's log costs that section alone, and is never passed as sound."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from clinch_service.cli import main
from tests.service.running import Running, answer
from tests.service.small import Small, eventually, refusal, section_file

DAMAGE = {
    "Broken JSON": "data = replace(data, '{', 'z') WHERE version = 2",
    "Not UTF-8": "data = replace(data, '1-0', CAST(x'31ff30' AS TEXT)) WHERE version = 2",
    "Unknown key": "data = replace(data, 'board', 'boare') WHERE version = 2",
    "No such board": """data = replace(data, '"board":1', '"board":9') WHERE version = 2""",
    "Unknown kind": "kind = 'result_enterex' WHERE version = 2",
    "No time": "at = 'x' || substr(at, 2) WHERE version = 2",
    "A gap": "version = 9 WHERE version = 2",
    "First event": "data = replace(data, 'players', 'pleyers') WHERE version = 1",
}


def damage(database, section, how="Broken JSON"):
    with closing(sqlite3.connect(database)) as connection, connection:
        changed = connection.execute(
            f"UPDATE events SET {DAMAGE[how]} AND section_id = ?", [section]
        )
        assert changed.rowcount == 1


@pytest.fixture(scope="module")
def hall(tmp_path_factory):
    """A sound section after one with each kind of damage, and a backup from before it."""
    with Running(tmp_path_factory.mktemp("damaged") / "c.db") as service:
        tournament = service.tournament()
        service.path = f"/api/tournaments/{tournament}"
        service.lost = {how: service.section(tournament, section_file(name=how)) for how in DAMAGE}
        service.sound = service.section(tournament, section_file())
        for section in service.lost.values():
            service.result(section, 5, 1, "1-0")
        service.stop()
        for how, section in service.lost.items():
            damage(service.database, section, how)
        service.start()
        yield service
        assert "Traceback" not in service.errors


def test_the_other_sections_carry_on(hall):
    with hall.socket(f"{hall.path}/live") as display:
        display.until(id=hall.sound, version=hall.result(hall.sound, 5, 1, "1-0"))
    polled = answer(hall.public.get(f"{hall.path}/live"))["messages"]
    assert [message["name"] for message in polled[1:]] == ["Open"]
    found = answer(hall.public.get(f"{hall.path}/players?q=player 1"))["players"]
    assert [player["section"] for player in found] == [hall.sound]
    exported = hall.public.get(f"{hall.path}/export").text
    assert "without Broken JSON, " in exported
    assert "Open: prizes" in exported
    files = {"files": ("new.csv", "Name,Rating,Score\nPlayer 8,1500,1\nPlayer 9,1400,0")}
    assert answer(hall.api.post(f"{hall.path}/imports/preview", files=files))["sections"]


def test_a_damaged_section_says_so(hall):
    for section in hall.lost.values():
        path = f"/api/sections/{section}"
        entered = hall.api.put(f"{path}/rounds/5/boards/2/result", json={"result": "1-0"})
        assert refusal(entered) == refusal(hall.public.get(f"{path}/report")) == (409, "damaged")
    assert refusal(hall.api.get(f"{hall.path}/archive")) == (409, "damaged")


def test_the_director_is_told_which_backup_to_restore(hall):
    (backup,) = Path(hall.database).with_name("c-backups").iterdir()
    *lost, sound = answer(hall.api.get(f"{hall.path}/overview"))["sections"]
    assert [section["name"] for section in lost] == [*DAMAGE]
    for section in lost:
        (attention,) = section["attention"]
        assert (attention["code"], section.keys()) == ("damaged", sound.keys())
        assert f'clinchboard restore "{backup}" --db "{hall.database}"' in attention["text"]
    assert sound["state"] == "final_round"


def test_the_commands_pass_no_damage_as_sound(hall, tmp_path, capsys):
    copy, restored = str(tmp_path / "copy.db"), str(tmp_path / "restored.db")
    for command in (["backup", copy, "--db", hall.database], ["restore", copy, "--db", restored]):
        assert main(command) == 2
        printed = capsys.readouterr()
        assert all(f"{name} in Simulated Open" in printed.err for name in DAMAGE)
        assert not printed.out
    assert not Path(restored).exists()
    assert main(["restore", copy, "--db", restored, "--despite-damage"]) == 0
    archive = str(tmp_path / "archive.json")
    assert main(["export", "Simulated Open", "-o", archive, "--db", restored]) == 2
    assert "are damaged" in capsys.readouterr().err


def test_damage_under_a_running_service_is_found_by_its_backups_and_ousts_none(tmp_path):
    folder = tmp_path / "c-backups"
    with Running(tmp_path / "c.db", "--backup-minutes", 0.02) as service:
        small = Small(service)
        small.enter(1, "1-0")
        service.restart()
        small.get()
        eventually(lambda: len(list(folder.glob("c-2*.db"))) > 1)
        damage(service.database, small.id)
        eventually(lambda: small.attention()[:1] == ["damaged"])
        assert refusal(small.send("GET", "/events")) == (409, "damaged")
        small.enter(2, "1-0")
        named = small.overview()["sections"][0]["attention"][0]["text"].split('"')[1]
        service.stop()
        assert Path(named) == max(folder.glob("c-2*.db"))
        assert list(folder.glob("c-damaged-*.db"))

        assert main(["restore", named, "--db", service.database]) == 0
        service.start()
        assert small.get("/report")["remaining_games"] == 2
        assert "damaged" not in small.attention()


def test_on_postgresql_too_the_rest_carries_on_and_no_backup_passes(postgresql, tmp_path, capsys):
    database = postgresql.new_database()
    with Running(database) as service:
        lost = Small(service, name="Reserve")
        sound = service.section(lost.tournament, section_file())
        lost.enter(1, "1-0")
        service.stop()
        postgresql.execute(database, f"UPDATE events SET {DAMAGE['Unknown key']}")
        service.start()
        with service.socket(f"{lost.tournament_path}/live") as display:
            display.until(id=sound, version=service.result(sound, 5, 1, "1-0"))
        assert refusal(lost.send("GET", "/report")) == (409, "damaged")
        assert lost.attention() == ["damaged"]
        assert main(["backup", str(tmp_path / "copy.db"), "--db", database]) == 2
        assert "Reserve in Simulated Open" in capsys.readouterr().err
        assert "Traceback" not in service.errors
