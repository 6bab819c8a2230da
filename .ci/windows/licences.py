"""The licences of all that the installer holds, gathered into one text."""

import re
import sys
from importlib.metadata import Distribution
from pathlib import Path
from typing import Any, NamedTuple

_LICENCE_FILE = re.compile(r"(licen[cs]e|copying|copyright|notice|authors)(?!.*\.py$)", re.I)
_OTHER_FORMS = {".docx", ".rtf"}
_OUR_LICENCE = Path(__file__).resolve().parents[2] / "LICENSE"

# What these packages say of themselves without including the text.
_REMARKS = {
    "dbfread": "Copyright 2012 Ole Martin Bjørndalen. Under the MIT licence, given at the end.",
    "fastapi-offline": (
        "Includes Swagger UI, under the Apache License 2.0, and Redoc and FastAPI's icon, under "
        "the MIT licence. Each is copyright of its authors. Both licences are given at the end."
    ),
    "libsqlite": "SQLite is in the public domain.",
    "lxml": "Includes iconv, under the GNU LGPL 2.1, given at the end.",
}


class Part(NamedTuple):
    name: str
    version: str
    texts: dict[str, str]


def _texts(folder: Path, files: list[Path]) -> dict[str, str]:
    return {
        str(file.relative_to(folder)): file.read_text("utf-8", "replace")
        for file in sorted(files)
        if file.is_file() and file.suffix.lower() not in _OTHER_FORMS
    }


def of_conda_package(record: dict[str, Any]) -> Part:
    folder = Path(record["extracted_package_dir"], "info/licenses")
    return Part(record["name"], record["version"], _texts(folder, list(folder.rglob("*"))))


def of_wheel(dist_info: Path) -> Part:
    """With those of what it vendors, such as the pages' font."""
    wheel, site = Distribution.at(dist_info), dist_info.parent
    named = {site / file for file in wheel.files or () if _LICENCE_FILE.match(file.name)}
    files = named.union(dist_info.glob("licenses/**/*"))
    return Part(wheel.name.replace("_", "-"), wheel.version, _texts(site, list(files)))


def of_nsis() -> Part:
    file = Path("/usr/share/doc/nsis/copyright")
    return Part("NSIS", "(the installer itself)", _texts(file.parent, [file]))


def _standard_texts() -> Part:
    folder = Path("/usr/share/common-licenses")
    mit = _OUR_LICENCE.read_text("utf-8")
    texts = _texts(folder, [folder / "Apache-2.0", folder / "LGPL-2.1"])
    return Part("Licences named above", "", {**texts, "MIT": mit[mit.index("Permission") :]})


def notices(parts: list[Part]) -> str:
    """Stops the build if a part has no licence."""
    if bare := [part.name for part in parts if not part.texts and part.name not in _REMARKS]:
        sys.exit(f"No licence came with {', '.join(bare)}. Find it, and add it to {__file__}.")
    parts = sorted(parts, key=lambda part: (part.name != "clinchboard", part.name.lower()))
    lines = ["Clinchboard for Windows holds these parts, each under its own licence.", ""]
    lines += [f"  {part.name} {part.version}" for part in parts]
    for part in (*parts, _standard_texts()):
        lines += ["", "=" * 79, f"{part.name} {part.version}", "=" * 79]
        if part.name in _REMARKS:
            lines += ["", _REMARKS[part.name]]
        for name, text in part.texts.items():
            lines += ["", f"--- {name} ---", "", text.strip()]
    return "\n".join(lines) + "\n"
