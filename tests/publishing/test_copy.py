"""What a published copy holds, here in a folder."""

import json
import nturl2path
from pathlib import PureWindowsPath
from types import SimpleNamespace

import pytest

from clinch_service.cli import main
from clinch_service.publishing import plan
from clinch_service.publishing.changed_lines import against
from clinch_service.publishing.short_names import ShortNames, shortened
from tests.publishing.reading import PATH, all_the_data, in_state, publish, reader_of
from tests.service.access.people import Invited
from tests.service.running import Running, answer
from tests.service.small import Small, eventually, refusal, section_file

SCHOOLS = {"name": "Schools", "by": "school", "best": 2, "trophies": ["Shield"]}


def children():
    players = section_file()["players"]
    for player, name in zip(players, ["One", "Two", "Three", "Four", "Five", "Six"], strict=True):
        player |= {"name": f"Surname{name}, Child{name}", "contact": "PrivateContact"}
        player["teams"] = {"school": f"School {player['id'] % 2}"}
    players[5]["age"] = 40
    return players


def with_contest(laptop):
    small = Small(laptop, players=children())
    made = laptop.api.put(f"{small.tournament_path}/contests", json={"contests": [SCHOOLS]})
    return small, answer(made)["contests"][0]["id"]


def test_the_copy_is_what_the_public_is_sent(laptop, tmp_path):
    (small, contest), reader = with_contest(laptop), reader_of(tmp_path)
    publish(laptop, tmp_path)
    reader.until(small.id, version=small.enter(1, "1-0"))
    reader.until(contest, version=laptop.report(contest)["version"])
    _, *messages = answer(laptop.public.get(f"{small.tournament_path}/live"))["messages"]
    summaries = reader.summaries()
    assert [each["message"] for each in summaries.values()] == messages
    for id_, summary in summaries.items():
        public = answer(laptop.public.get(f"/api/sections/{id_}/report"))
        assert reader.report(summary) == public
    assert "PrivateContact" not in all_the_data(tmp_path)
    assert laptop.url not in all_the_data(tmp_path)
    assert not list(tmp_path.rglob("console"))


def test_a_result_sends_only_what_it_changes(laptop, tmp_path):
    others = [{"id": n, "name": f"Player {n}", "rating": 1600, "score": 0} for n in range(7, 100)]
    small, reader = Small(laptop, players=section_file()["players"] + others), reader_of(tmp_path)
    other = laptop.section(small.tournament, section_file(name="Reserve"))
    publish(laptop, tmp_path)
    reader.until(other)

    def written():
        found = (each for each in tmp_path.rglob("*.*") if not each.name.startswith("current."))
        return {(each.name, each.stat().st_mtime_ns) for each in found}

    before = written()
    summary = reader.until(small.id, version=small.enter(1, "1-0"))
    named = reader.current()["tournaments"][0]["summaries"][0]
    assert {name for name, _ in written() - before} == {named, summary["report"]}
    public = laptop.public.get(f"{small.path}/report")
    assert reader.report(summary) == answer(public)
    assert len(json.dumps(reader.file(summary["report"]))) < len(public.content) / 5
    # A reader who has begun on the version before can finish it.
    assert before <= written()
    # The lines that were sent whole are replaced when a name changes, however few others do.
    small.do("PATCH", "/players/50", name="Corrected")
    eventually(lambda: "Player 50" not in all_the_data(tmp_path))


@pytest.mark.parametrize(
    ("line", "entry"),
    [
        ({"a": 1, "team": {"b": 2, "c": [3]}}, 0),
        ({"a": None, "team": {"b": 2, "c": []}}, (0, {"a": None, "team": {"c": []}})),
        ({"a": 1, "team": None, "d": None}, (0, {"team": None, "d": None})),
        ({"a": 1, "team": {"b": 2}}, {"id": 7, "a": 1, "team": {"b": 2}}),
        ({"a": 1}, {"id": 7, "a": 1}),
    ],
)
def test_a_line_is_sent_as_its_changes_unless_it_has_lost_a_field(line, entry):
    earlier = {"id": 7, "a": 1, "team": {"b": 2, "c": [3]}}
    assert against([earlier], [{"id": 7, **line}]) == [entry]


def test_narrowing_the_view_removes_what_it_hides(laptop, tmp_path):
    small, reader = Small(laptop), reader_of(tmp_path)
    small.do("PATCH", public_view="everything")
    publish(laptop, tmp_path)
    reader.until(small.id, version=small.enter(1, "1-0"))
    assert "scenarios" in all_the_data(tmp_path)
    for view, hidden in (("clinched", "scenarios"), ("nothing", "Player")):
        small.do("PATCH", public_view=view)
        reader.until(small.id, public_view=view)
        # The next version is sent at once, so this waits for no sweep.
        reader.until(small.id, version=small.do("PATCH", name=view)["version"])
        assert hidden not in all_the_data(tmp_path)
    answer(laptop.api.patch(small.tournament_path, json={"archived": True}))
    eventually(lambda: small.tournament not in all_the_data(tmp_path))


def test_winners_who_are_held_back_are_not_in_the_copy(laptop, tmp_path):
    small, reader = Small(laptop), reader_of(tmp_path)
    publish(laptop, tmp_path)
    assert reader.until(small.id, version=small.finish())["message"]["awards"]
    answer(laptop.api.patch(f"{small.tournament_path}/prize-giving", json={"hold_back": True}))
    reader.until(small.id, held_back=True)
    reader.until(small.id, version=small.do("PATCH", name="Renamed")["version"])
    assert "Player" not in all_the_data(tmp_path)


def test_childrens_names_are_shortened_everywhere(laptop, tmp_path):
    (small, contest), reader = with_contest(laptop), reader_of(tmp_path)
    small.do("PATCH", public_view="everything")
    answer(laptop.api.patch(small.tournament_path, json={"display_text": "SurnameTwo, ChildTwo!"}))
    publish(laptop, tmp_path)
    reader.until(contest)
    publish(laptop, tmp_path, short_names=True)
    reader.until(small.id, version=small.enter(1, "1-0"))
    reader.until(small.id, version=small.enter(2, "1-0"))
    data = all_the_data(tmp_path)
    assert "ChildOne S." in data
    assert "SurnameSix, ChildSix" in data
    assert "surname" not in data.lower().replace("surnamesix", "")


def test_a_locked_contest_does_not_give_away_a_name_that_was_corrected_since(laptop, tmp_path):
    (small, contest), reader = with_contest(laptop), reader_of(tmp_path)
    small.finish()
    answer(laptop.api.post(f"/api/sections/{contest}/lock"))
    small.do("PATCH", "/players/1", name="Corrected, ChildOne")
    for id_ in (small.id, contest):
        laptop.report(id_)
    publish(laptop, tmp_path, short_names=True)
    reader.until(contest, state="locked")
    data = all_the_data(tmp_path)
    assert "ChildOne S." in data
    assert "SurnameOne" not in data


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("Family, Given Middle", "Given F."),
        ("Given Middle Family", "Given F."),
        ("Given Family Jr.", "Given F."),
        ("Given Family, Jr.", "Given F."),
        ("Family, Jr., Given", "Given F."),
        ("WFM Given Family", "Given F."),
        ("Given Family (2)", "Given F."),
        ("van Family,Given", "Given v."),
        ("Élève Örnek", "Élève Ö."),
        ("Given", "Given"),
        ("Player 1", "Player 1"),
    ],
)
def test_a_short_name(name, short):
    assert shortened(name) == short


def test_only_whole_names_are_shortened_in_a_text():
    names = ShortNames(["Given Fam", "Given Family"])
    text = "Given Family & Given Fam beat Given Famous, and so Given Fam."
    assert names.text(text) == "Given F. & Given F. beat Given Famous, and so Given F."


def test_the_code_leads_to_the_copy_until_it_is_taken_down(laptop, tmp_path):
    small, reader = Small(laptop), reader_of(tmp_path)
    code = laptop.public.get(f"{small.tournament_path}/qr.svg").text
    with laptop.socket(f"{small.tournament_path}/live") as display:
        own = display.until(type="tournament")["spectator_url"]
        publish(laptop, tmp_path, public_url="club.example.org/prizes")
        address = f"https://club.example.org/prizes/index.html?t={small.tournament}"
        assert display.until(type="tournament")["spectator_url"] == address
        assert laptop.public.get(f"{small.tournament_path}/qr.svg").text != code
        reader.until(small.id)
        answer(laptop.api.delete(PATH, params={"remove": True}))
        assert display.until(type="tournament")["spectator_url"] == own
    in_state(laptop, "off")
    assert "Player" not in all_the_data(tmp_path)


def test_a_home_page_is_never_written_over(laptop, tmp_path):
    (tmp_path / "index.html").write_text("The club")
    publish(laptop, tmp_path)
    assert "its own index.html" in in_state(laptop, "failing")["problem"]
    assert [each.read_text() for each in tmp_path.iterdir()] == ["The club"]


def test_only_the_owner_sets_or_sees_the_address(laptop, tmp_path):
    director = Invited(laptop, laptop.tournament(), "director").headers
    sent = laptop.public.put(PATH, json={"target": str(tmp_path)}, headers=director)
    assert refusal(sent) == (403, "forbidden")
    publish(laptop, tmp_path)
    in_state(laptop, "published")
    told = answer(laptop.public.get(PATH, headers=director))
    assert (told["state"], told["plan"], told["may_change"]) == ("published", None, False)


@pytest.mark.parametrize(
    ("target", "place"),
    [
        ("a/folder", "target"),
        ("ftp://club:Secret@127.0.0.1/", "target"),
        ("sftp://club:Sec/ret@127.0.0.1/", "target"),
        ("sftp://club:Secret@127.0.0.1:port/", "target"),
        ("sftp://club@127.0.0.1/?password=Secret", "target"),
        ("s3://club:Secret@bucket?endpoint=ftp://127.0.0.1", "target"),
        ("sftp://127.0.0.1/", "user"),
        ("ftps://club@127.0.0.1/", "password"),
    ],
)
def test_a_bad_address_is_refused_without_quoting_it(laptop, target, place):
    response = laptop.api.put(PATH, json={"target": target})
    assert (response.status_code, response.json()["place"]) == (422, place)
    assert "Sec" not in response.text


def test_a_folder_is_taken_as_it_is_pasted(tmp_path, monkeypatch):
    for typed in (f' "{tmp_path}" ', f"file://localhost{tmp_path}"):
        assert plan.checked_plan(typed).target == str(tmp_path)
    monkeypatch.setattr(plan, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(plan, "url2pathname", nturl2path.url2pathname)
    monkeypatch.setattr(plan, "Path", PureWindowsPath)
    for typed in ("file://server/share/a%20b", r"\\server\share\a b"):
        assert plan.checked_plan(typed).target == r"\\server\share\a b"
    for typed in ("file:///C:/web", "file://C:/web"):
        assert plan.checked_plan(typed).target == r"C:\web"


def test_the_command_line_and_restarts(tmp_path):
    flagged, chosen = tmp_path / "flagged", tmp_path / "chosen"
    with Running(tmp_path / "hall.db", "--publish", flagged) as service:
        small = Small(service)
        reader_of(flagged).until(small.id)
        assert (flagged / "index.html").exists()
        publish(service, chosen.as_uri())
        reader_of(chosen).until(small.id)
        assert reader_of(flagged).current()["stopped"]
        service.stop()
        assert reader_of(chosen).current()["stopped"]
        kept = tmp_path / "hall-publishing.json"
        assert json.loads(kept.read_text())["target"] == str(chosen)
        assert kept.stat().st_mode & 0o077 == 0
        service.arguments = []
        service.start()
        reader_of(chosen).until(small.id, version=small.enter(1, "1-0"))
        assert not reader_of(chosen).current()["stopped"]


def test_an_option_without_publish_is_an_error(capsys):
    assert main(["serve", "--publish-short-names"]) != 0
    assert "--publish: is needed" in capsys.readouterr().err
