"""The spectator page and the display, as files that work under any path."""

from functools import cache

from clinch_service.system.page_files import fingerprint, page, static_files

FOLDER = "clinchboard-files"
"""Holds all of the copy but its two pages. `shared/published.js` knows it too."""

_PAGES = {"index.html": "watch", "display.html": "display"}
# A plain web server sends none of the service's protective headers.
_HEAD = """<meta name="clinchboard-copy" />
    <meta name="robots" content="noindex" />
    <meta
      http-equiv="Content-Security-Policy"
      content="default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'"
    />
    <title>"""


@cache
def pages() -> tuple[str, dict[str, bytes]]:
    """Their fingerprint, and the files by path. A page comes after all that it loads."""
    static = {path: x for path, x in static_files().items() if not path.startswith("console/")}
    version = fingerprint((static, [page(screen, "") for screen in _PAGES.values()], _HEAD))
    folder = f"{FOLDER}/{version}"
    found = {f"{folder}/{path}": body for path, body in static.items()}
    for name, screen in _PAGES.items():
        found[name] = page(screen, folder).replace("<title>", _HEAD).encode()
    return version, found
