"""The spectator page and the display, as files that work under any path."""

import hashlib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable

FOLDER = "clinchboard-files"
"""Holds all of the copy but its two pages. `shared/published.js` knows it too."""

_PAGES = {"index.html": "watch.html", "display.html": "display.html"}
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
    package = files("clinch_dashboards")
    static = dict(_files_under(package / "static", ""))
    texts = {name: (package / "pages" / page).read_text("utf-8") for name, page in _PAGES.items()}
    fingerprint = hashlib.sha256(repr((static, texts, _HEAD)).encode()).hexdigest()[:16]
    folder = f"{FOLDER}/{fingerprint}"
    found = {f"{folder}/{path}": body for path, body in static.items()}
    for name, text in texts.items():
        found[name] = text.replace('"/static/', f'"{folder}/').replace("<title>", _HEAD).encode()
    return fingerprint, found


def _files_under(folder: Traversable, path: str) -> Iterator[tuple[str, bytes]]:
    for each in sorted(folder.iterdir(), key=lambda each: each.name):
        if each.is_file():
            yield path + each.name, each.read_bytes()
        elif each.name != "console":
            yield from _files_under(each, f"{path}{each.name}/")
