"""The pages' files, which the service serves and the published copy holds."""

import hashlib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable

FILE_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".css": "text/css",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}
"""`mimetypes` would ask the machine, and Windows' registry often calls a script plain text. A
browser refuses to run that, which leaves every page blank."""


@cache
def static_files() -> dict[str, bytes]:
    """All that the pages load, by path."""
    return dict(_files_under(files("clinch_dashboards") / "static", ""))


@cache
def static_folder() -> str:
    """Where the service has them. It changes when any of them does, so browsers may keep them."""
    return f"/static/{fingerprint(static_files())}"


def fingerprint(contents: object) -> str:
    return hashlib.sha256(repr(contents).encode()).hexdigest()[:16]


def page(name: str, folder: str) -> str:
    """The HTML of a page that loads its files from `folder`."""
    text = (files("clinch_dashboards") / "pages" / f"{name}.html").read_text("utf-8")
    return text.replace('"/static/', f'"{folder}/')


def _files_under(folder: Traversable, path: str) -> Iterator[tuple[str, bytes]]:
    for each in sorted(folder.iterdir(), key=lambda each: each.name):
        if each.is_file():
            yield path + each.name, each.read_bytes()
        else:
            yield from _files_under(each, f"{path}{each.name}/")
