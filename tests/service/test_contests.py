from concurrent.futures import ThreadPoolExecutor

import pytest

from clinch import Tournament, tournament_report
from tests.service.running import answer, client_of
from tests.service.scholastic import SCHOOLS, Scholastic, section_file, tournament_file
from tests.service.small import refusal

on_both = pytest.mark.parametrize("service", ["sqlite", "postgresql"], indirect=True)


@pytest.fixture
def event(service):
    return Scholastic(service)


def test_the_report_is_the_librarys_and_covers_each_acknowledged_result(event):
    expected = tournament_report(Tournament.parse(tournament_file()), live=True).to_json()[-1]
    (served,) = event.get(f"{event.path}/contests")["contests"]
    assert expected.items() <= served.items()
    assert event.scores() == {"Lincoln": 7, "Adams": 6, "Grant": 1}
    event.enter(event.lower, 1, "0-1")
    assert event.scores() == {"Lincoln": 7, "Adams": 7, "Grant": 1}
    assert event.history(event.contest)[-1] == (
        "In Lower: Round 5, board 1: Lower Player 1 v Lower Player 2, 0-1"
    )


def test_a_result_reaches_the_contest_on_the_tournaments_socket(event, service):
    with service.socket(f"{event.path}/live") as socket:
        listed = socket.until(type="tournament")
        assert [each["name"] for each in listed["sections"]] == ["Upper", "Lower"]
        assert [(x["name"], x["sections"]) for x in listed["contests"]] == [("Schools", event.ids)]
        socket.until(type="contest", remaining_games=4)
        event.finish()
        final = socket.until(type="contest", state="awaiting_lock")
    assert [(x["name"], x["cash"]) for x in final["awards"]] == [
        ("Lincoln", "100.00"),
        ("Adams", "40.00"),
    ]
    polled = answer(service.public.get(f"{event.path}/live"))["messages"]
    assert [each["type"] for each in polled] == ["tournament", "section", "section", "contest"]
    assert "Lincoln" in service.public.get(f"{event.path}/export").text
    assert "Teams are by school" in event.send("GET", f"{event.contest}/export?kind=setup").text


def test_the_public_sees_no_more_of_a_contest_than_of_its_sections(event, service):
    def seen():
        (report,) = answer(service.public.get(f"{event.path}/contests"))["contests"]
        found = answer(service.public.get(f"{event.path}/players", params={"q": "linc"}))
        return report.get("teams"), [(x["contest_name"], x["name"]) for x in found["teams"]]

    teams, found = seen()
    assert teams[0].get("max_cash") is None
    assert found == [("Schools", "Lincoln")]
    event.do("PATCH", event.lower, public_view="nothing")
    assert seen() == (None, [])
    event.do("PATCH", event.contest, public_view="everything")
    assert seen()[0][0]["max_cash"] == "100.00"


def test_a_hidden_contest_stays_hidden_when_its_other_settings_change(event):
    event.do("PATCH", event.contest, public_view="nothing")
    event.do("PATCH", event.lower, public_view="nothing")
    event.do("PATCH", event.contest, auto_lock_minutes=30)
    event.do("PATCH", event.lower, public_view="clinched")
    assert event.get(event.contest)["public_view"] == "nothing"


@on_both
def test_a_correction_in_a_section_is_a_setback_and_stops_a_payment_from_before(event):
    assert refusal(event.send("POST", f"{event.contest}/lock")) == (409, "unfinished")
    assert refusal(event.pay("Lincoln", "100")) == (409, "unsafe")
    event.finish()
    seen = event.get(f"{event.contest}/payouts")["version"]
    event.enter(event.upper, 1, "0-1", replaces="1-0")
    event.enter(event.lower, 1, "0-1", replaces="1-0")
    assert refusal(event.pay("Lincoln", "40", version=seen)) == (409, "awards_changed")
    assert refusal(event.send("POST", f"{event.contest}/lock", version=seen))[1] == "awards_changed"
    setback = event.get(f"{event.contest}/review")["setbacks"][0]
    assert setback["text"].startswith("Lincoln had won 100 and Cup")
    assert "In Lower: Round 5, board 1" in setback["why"]


def test_a_locked_contest_keeps_its_awards_and_says_that_its_sections_changed(event):
    event.finish()
    event.do("POST", f"{event.contest}/lock")
    event.do("POST", f"{event.upper}/lock")
    assert "changed_since_lock" not in event.attention()
    event.enter(event.lower, 1, "0-1", replaces="1-0")
    assert event.scores()["Lincoln"] == 9
    assert "changed_since_lock" in event.attention()
    for contests in ([], [SCHOOLS | {"best": 3}]):
        assert (
            refusal(event.send("PUT", f"{event.path}/contests", contests=contests))[1] == "locked"
        )
    event.do("POST", f"{event.contest}/unlock", reason="A correction")
    assert event.scores()["Lincoln"] == 8


def test_a_paid_team_keeps_its_payment_under_a_corrected_name(event):
    event.finish()
    answer(event.pay("Lincoln", "100"))
    for section, player in ((event.upper, 1), (event.upper, 3), (event.lower, 1)):
        event.do("PATCH", f"{section}/players/{player}", teams={"school": "Lincoln Elementary"})
    sheet = event.get(f"{event.contest}/payouts")
    assert [(x["name"], x["paid"], x["payable"]) for x in sheet["players"]] == [
        ("Lincoln Elementary", "100.00", "0.00"),
        ("Adams", "0.00", "40.00"),
    ]
    assert refusal(event.pay("Lincoln Elementary", "100")) == (409, "unsafe")


def test_a_teams_new_name_is_no_setback(event):
    event.set_contests(SCHOOLS | {"sections": ["Lower"]})
    event.finish()
    assert event.teams()["Lincoln"]["trophies"] == ["Cup"]
    event.do("PATCH", f"{event.lower}/players/1", teams={"school": "Lincoln Elementary"})
    assert event.get(f"{event.contest}/review")["setbacks"] == []


def test_a_paid_team_that_no_longer_competes_stays_on_the_sheet(event):
    event.finish()
    answer(event.pay("Lincoln", "100"))
    team, seen = event.teams()["Lincoln"]["id"], event.get(event.contest)["version"]
    event.set_contests(SCHOOLS | {"by": "club"})
    (line,) = event.get(f"{event.contest}/payouts")["players"]
    assert (line["name"], line["overpaid"]) == ("Lincoln", "100.00")
    for more in ({}, {"version": seen}):
        again = event.send("POST", f"{event.contest}/payments", player=team, amount="1", **more)
        assert refusal(again) == (409, "awards_changed")
    assert refusal(event.send("PUT", f"{event.path}/contests", contests=[])) == (409, "in_use")
    event.do("POST", f"{event.contest}/refunds", player=team, amount="100")


def test_its_sections_are_followed_through_renaming_removal_and_addition(event, service):
    _, lower = event.set_contests(SCHOOLS, SCHOOLS | {"name": "Lower", "sections": ["Lower"]})

    def counted():
        return [each["sections"] for each in event.get(f"{event.path}/contests")["contests"]]

    event.do("PATCH", event.lower, name="K-3")
    service.section(event.tournament, section_file("Lower"))
    assert counted() == [["Upper", "K-3", "Lower"], ["K-3"]]
    event.do("DELETE", event.lower)
    assert counted() == [["Upper", "Lower"], []]
    held = event.get(f"{event.path}/setup")["contests"]
    assert event.set_contests(held[1] | {"name": "K-3"}) == [{"id": lower["id"], "name": "K-3"}]
    assert refusal(event.send("GET", f"{event.contest}/report")) == (404, "not_found")
    assert event.history(event.path) == [
        "Added Schools",
        "Added Lower",
        "Changed K-3. Removed Schools",
    ]


@pytest.mark.parametrize(
    ("contests", "place"),
    [
        ([SCHOOLS, SCHOOLS], "contests[1].name"),
        ([SCHOOLS | {"sections": ["Middle"]}], "contests[0].sections"),
        ([SCHOOLS | {"id": "unknown"}], "contests[0].id"),
    ],
)
def test_a_bad_list_names_its_fault_and_changes_nothing(event, contests, place):
    assert event.send("PUT", f"{event.path}/contests", contests=contests).json()["place"] == place
    assert event.history(event.path) == ["Added Schools"]


def test_a_contest_takes_none_of_a_sections_edits(event):
    for method, path, body in (
        ("POST", "/players", {"name": "Player 9"}),
        ("PUT", "/rounds/5/boards/1/result", {"result": "1-0"}),
        ("PUT", "/prizes", {"prizes": [{"name": "Place", "cash": ["1"]}]}),
        ("POST", "/what-if", {"results": {"1": "1-0"}}),
        ("PATCH", "", {"name": "Clubs"}),
        ("DELETE", "", {}),
    ):
        assert refusal(event.send(method, event.contest + path, **body)) == (404, "not_found")


@on_both
def test_desks_that_write_to_all_sections_at_once_leave_the_contest_in_step(event, service):
    event.do("PATCH", event.path, based_on={"goal": 100})

    def desk(section):
        with client_of(service, service.token) as client:
            for number in range(4):
                late = {"name": f"Late {number}", "score": "1", "teams": {"school": "Grant"}}
                answer(client.post(f"{section}/players", json=late))

    with ThreadPoolExecutor() as pool:
        list(pool.map(desk, [event.upper, event.lower] * 2))
    assert len(event.teams()["Grant"]["members"]) == 18
    assert event.get(event.upper)["inherited"]["based_on"]["entries"] == "24"


def test_its_auto_lock_waits_for_all_its_sections(event):
    event.do("PATCH", event.contest, auto_lock_minutes=30)
    for board in (1, 2):
        event.enter(event.upper, board, "1-0")
    assert event.get(event.contest)["lock_at"] is None
    event.finish()
    assert event.get(event.contest)["lock_at"] is not None


def test_half_of_a_pairs_cash_counts_towards_a_players_tax_report(event):
    event.set_contests({"name": "Mixed", "by": "doubles", "best": 2, "mixed": True, "cash": [900]})
    event.do("PATCH", event.path, tax_threshold="600")
    event.do("PATCH", f"{event.upper}/players/1", teams={"doubles": "Pair 1"})
    event.do("PATCH", f"{event.lower}/players/3", teams={"doubles": "Pair 1"}, tags=["women"])
    event.finish()
    (winner,) = event.get(f"{event.upper}/payouts")["players"]
    assert (winner["won_elsewhere"], winner["tax_report"]) == ("450.00", True)


def test_an_impossible_score_in_a_section_keeps_its_contest_from_naming_winners(service):
    event = Scholastic(service)
    event.do("PATCH", f"{event.upper}/players/1", score="5")
    for board in (1, 2):
        event.enter(event.upper, board, "1-0")
    assert event.get(f"{event.contest}/report")["state"] == "in_progress"
    for board in (1, 2):
        event.enter(event.lower, board, "1-0")
    assert event.teams()["Lincoln"]["trophies"] == ["Cup"]
    (seen,) = service.public.get(f"{event.path}/contests").json()["contests"]
    assert (seen["state"], seen["by"]) == ("in_progress", "school")
    assert [(x["status"], x["trophies"]) for x in seen["teams"]] == [("pending", [])] * 3
    assert "recorded in Upper" in seen["messages"][0]["text"]


def test_a_pair_is_flagged_for_tax_by_what_each_of_the_two_wins(service):
    pairs = {"name": "Pairs", "by": "doubles", "best": 2, "mixed": True, "cash": ["700"]}
    event = Scholastic(service, [pairs])
    event.do("PATCH", f"{event.upper}/players/1", teams={"doubles": "A"}, tags=["women"])
    event.do("PATCH", f"{event.lower}/players/2", teams={"doubles": "A"})
    event.finish()
    # Each has 350, and Upper Player 1 another 200 of her own.
    for threshold, flagged in ((600, False), (550, True)):
        event.do("PATCH", event.path, tax_threshold=threshold)
        assert event.get(f"{event.contest}/payouts")["players"][0]["tax_report"] is flagged
