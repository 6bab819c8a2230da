import pytest

QUERY = "?section=a1&section=b2&theme=dark&note=%C3%98+%26"


@pytest.mark.parametrize(("short", "page"), [("display",) * 2, ("watch",) * 2, ("", "watch")])
def test_a_short_address_keeps_its_query(small, short, page):
    went = small.service.public.get(f"/{short}{QUERY}", follow_redirects=False)
    assert went.headers["location"] == f"/{page}/{small.tournament}{QUERY}"


def test_staff_keep_it_on_the_way_to_the_console(service):
    for query in (QUERY, ""):
        went = service.api.get(f"/{query}", follow_redirects=False)
        assert went.headers["location"] == f"/director{query}"
