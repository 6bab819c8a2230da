"""A signed-in browser that has another site's page open."""

import pytest
from websockets.exceptions import InvalidStatus

from tests.service.access.people import browser, cookie_of, key_in, open_socket, role_of
from tests.service.running import answer, news
from tests.service.small import refusal

OTHERS = ["http://other.example", "http://127.0.0.1:1", "null", "http://[", ""]


@pytest.fixture
def laptop(service):
    with browser(service, service.signin_link) as signed_in:
        yield signed_in


def test_scripts_and_other_sites_do_not_get_the_cookie(service):
    with browser(service) as laptop:
        response = laptop.get(service.signin_link)
        through_tls = laptop.get(service.signin_link, headers={"X-Forwarded-Proto": "https"})
    attributes = set(response.headers["set-cookie"].split("; ")[1:])
    assert attributes == {"HttpOnly", "SameSite=lax", "Path=/", "Max-Age=2592000"}
    assert "Secure" in through_tls.headers["set-cookie"]
    assert response.headers["location"] == "/director"
    assert response.headers["referrer-policy"] == "same-origin"


@pytest.mark.parametrize("origin", OTHERS)
def test_another_site_can_neither_write_nor_sign_anyone_in_or_out(service, small, laptop, origin):
    headers = {"Origin": origin}
    for response in (
        laptop.put(f"{small.path}/rounds/5/boards/1/result", json={"result": "="}, headers=headers),
        laptop.post(f"{small.tournament_path}/imports", files={"files": b"{}"}, headers=headers),
        laptop.post("/api/session", json={"key": key_in(service.signin_link)}, headers=headers),
        laptop.delete("/api/session", headers=headers),
    ):
        assert refusal(response) == (403, "forbidden")
    assert "access-control-allow-origin" not in laptop.get(small.path, headers=headers).headers
    assert role_of(laptop) == "owner"
    with pytest.raises(InvalidStatus, match="403"):
        open_socket(service, f"{small.path}/live", origin=origin).__enter__()


@pytest.mark.parametrize("from_our_page", [True, False])
def test_our_own_pages_and_programs_with_no_origin_are_served(
    service, small, laptop, from_our_page
):
    headers = {"Origin": service.url} if from_our_page else {}
    cookie = {"Cookie": f"{cookie_of(service)}={laptop.cookies[cookie_of(service)]}"}
    with open_socket(service, f"{small.tournament_path}/live", headers | cookie) as socket:
        news(socket), news(socket)
        path = f"{small.path}/rounds/5/boards/1/result"
        answer(laptop.put(path, json={"result": "1-0"}, headers=headers))
        assert any('"written"' in news(socket) for _ in range(2))


def test_two_services_on_one_host_keep_their_own_sign_ins(service, own_service, laptop):
    laptop.get(own_service.signin_link)
    assert answer(laptop.get(f"{own_service.url}/api/session"))["role"] == "owner"
    assert role_of(laptop) == "owner"
    answer(laptop.delete(f"{own_service.url}/api/session"))
    assert role_of(laptop) == "owner"
