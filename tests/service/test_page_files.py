"""A browser may keep the pages' files for good, and still never runs an earlier version's."""

import re

import pytest

from clinch_service.system import page_files


@pytest.mark.parametrize("page", ["/director", "/display/{}", "/watch/{}"])
def test_a_page_is_asked_for_each_time_and_its_files_once(service, small, page):
    served = service.public.get(page.format(small.tournament))
    assert "no-cache" in served.headers["Cache-Control"]
    addresses = re.findall(r'"(/static/\w+/([^"]+))"', served.text)
    assert len(addresses) == served.text.count("/static/") > 0
    for address, path in addresses:
        kept, plain = service.public.get(address), service.public.get(f"/static/{path}")
        assert (kept.status_code, kept.content) == (200, plain.content)
        assert "immutable" in kept.headers["Cache-Control"]
        assert "no-cache" in plain.headers["Cache-Control"]


def test_what_is_not_there_is_not_kept(service):
    for address in (f"{page_files.static_folder()}/nothing.js", f"/static/{'0' * 16}/icon.svg"):
        missing = service.public.get(address)
        assert (missing.status_code, missing.headers["Cache-Control"]) == (404, "private, no-cache")


def test_a_change_to_any_file_moves_them_all(monkeypatch):
    before, files = page_files.static_folder(), page_files.static_files()
    monkeypatch.setitem(files, "console/main.js", files["console/main.js"] + b" ")
    assert page_files.static_folder.__wrapped__() != before
