"""Checks the Windows installer under Wine, and the pages in Firefox and WebKit. Needs Debian."""

import argparse
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from tests.needs import ROOT
from tests.platforms.tools import KEPT


class Part(NamedTuple):
    packages: list[str]
    command: list[str]


_WINE = ["binutils", "nsis", "wine", "wine64", "xvfb"]
_SCREEN = ["fonts-dejavu-core", "scrot", "xvfb"]
_UNDER_WINE = ["tests.platforms.under_wine"]
# These files are not named test_*, so that `./run test` leaves them alone.
_PAGES = ["pytest", "tests/platforms/check_pages.py", "-k"]

# The longest first.
PARTS = {
    "installer": Part(_WINE, ["pytest", "-x", "tests/platforms/check_installer.py"]),
    "storage": Part(_WINE, [*_UNDER_WINE, "tests/service/storage"]),
    "rules": Part(_WINE, [*_UNDER_WINE, "tests/rules"]),
    "firefox": Part([*_SCREEN, "firefox-esr"], [*_PAGES, "firefox"]),
    "webkit": Part([*_SCREEN, "webkit2gtk-driver"], [*_PAGES, "webkit"]),
}


def check(name):
    log, start = KEPT / f"{name}.log", time.monotonic()
    with log.open("w") as file:
        command = [sys.executable, "-m", *PARTS[name].command, "--quiet", "--tb=short"]
        passed = subprocess.run(command, cwd=ROOT, stdout=file, stderr=file).returncode == 0
    printed = log.read_text(errors="replace").strip()
    shown = printed.rpartition("\n")[2] if passed else f"\n{printed}"
    seconds = time.monotonic() - start
    print(f"{name}: {'passed' if passed else 'FAILED'} in {seconds:.0f} s. {shown}", flush=True)
    return passed


def main():
    parser = argparse.ArgumentParser(prog="./run platforms", description=__doc__)
    parser.add_argument(
        "parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; by default all"
    )
    names = list(dict.fromkeys(parser.parse_args().parts or PARTS))
    if unknown := [name for name in names if name not in PARTS]:
        parser.error(f"there is no part {unknown[0]}; choose from {', '.join(PARTS)}")
    if names != ["webkit"] and not shutil.which("micromamba"):
        sys.exit("This needs micromamba on the PATH, to fetch programs from conda-forge.")
    KEPT.mkdir(parents=True, exist_ok=True)
    packages = sorted({package for name in names for package in PARTS[name].packages})
    subprocess.run([ROOT / ".ci/apt-install", *packages], check=True)
    print(f"Checking {', '.join(names)}. Logs and screenshots go to {KEPT}.", flush=True)
    with ThreadPoolExecutor(2) as pool:
        return 0 if all(list(pool.map(check, names))) else 1


if __name__ == "__main__":
    sys.exit(main())
