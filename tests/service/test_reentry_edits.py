"""Linking, parting, merging and removing the rows of a player who entered again."""

import pytest

from tests.service.small import Small, refusal


def rows(service, *links):
    """Rows 1, 2 and so on, each replaced by the row that `links` names in its place."""
    players = [{"id": n, "name": f"Row {n}", "replaced_by": to} for n, to in enumerate(links, 1)]
    return Small(service, players=players, games=[])


def links(section):
    return {each["id"]: each.get("replaced_by") for each in section.get()["section"]["players"]}


def test_a_second_row_with_the_name_and_id_is_added_as_a_reentry_or_as_someone_else(small):
    small.do("PATCH", "/players/1", member_id="12340001")
    again = {"name": "Player 1", "member_id": "12340001"}
    preview = small.do("POST", "/players/preview", **again)
    assert (preview["twin"], "one re-entered player" in preview["warnings"][1]) == (1, True)
    assert "warnings" not in small.do("POST", "/players", **again, separate=True)
    assert small.get()["replaced"] == {}
    added = small.do("POST", "/players?replaces=1", **again)
    assert small.get()["replaced"] == {"1": added["id"]}
    assert "Player 1: replaced by a re-entry" in small.history()[-1]
    assert refusal(small.send("PATCH", f"/players/{added['id']}", replaced_by=1))[0] == 422


@pytest.mark.parametrize(
    ("before", "gone", "kept", "after"),
    [
        ((2, None), 1, 2, {2: None}),
        ((2, None), 2, 1, {1: None}),
        ((2, 3, None), 3, 1, {1: None, 2: 1}),
        ((2, 3, None), 2, 1, {1: 3, 3: None}),
        ((2, None, None), 2, 3, {1: 3, 3: None}),
        ((2, None, None), 1, 3, {2: None, 3: 2}),
    ],
)
def test_merging_keeps_the_links_sound(service, before, gone, kept, after):
    section = rows(service, *before)
    section.do("POST", f"/players/{gone}/merge", into=kept)
    assert links(section) == after


def test_removing_a_row_hands_its_link_on(service):
    section = rows(service, 2, 3, None)
    section.do("DELETE", "/players/2")
    assert links(section) == {1: 3, 3: None}
    section.do("DELETE", "/players/3")
    assert links(section) == {1: None}


def test_a_date_of_birth_stays_out_of_the_history_and_the_public_report(small, service):
    small.do("PATCH", public_view="everything")
    small.do("PATCH", "/players/1", born="2014-03-09", adjustment="-0.5")
    told = "Player 1: date of birth changed, arbiter's adjustment set to -0.5"
    assert small.history()[-1] == told
    assert "2014" not in str(service.public.get(f"{small.path}/report").json()["players"])
