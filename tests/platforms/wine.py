"""A throwaway Windows under Wine, with the mends that Wine 8 needs and Windows does not."""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from tests.needs import ROOT
from tests.platforms.tools import conda_package, virtual_screen

PACKAGE = [sys.executable, ROOT / ".ci/windows/package.py"]
# A space and an accent in every path. Wine's shortcuts lose a letter outside its code page.
USER = "Zoë Director"

_NO_DOWNLOADS_OR_MENUS = "mscoree,mshtml,winemenubuilder.exe,winedbg.exe="
# Python's WMI query aborts Wine. NumPy needs `crealf`, which Wine's own C runtime lacks.
_MENDS = "wbemprox=;ucrtbase=n,b"
# pydantic-core needs this library, which Wine lacks.
_FORWARDER = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"


@contextmanager
def windows():
    with tempfile.TemporaryDirectory() as folder, virtual_screen() as screen:
        wine = Wine(Path(folder), screen)
        try:
            wine.boot()
            yield wine
        finally:
            # These reach only the processes of this WINEPREFIX.
            for option in ("--kill", "--wait"):
                subprocess.run(["wineserver", option], env=wine.environment)


class Wine:
    def __init__(self, folder, screen):
        self.folder = folder
        self.screen = screen
        self.drive = folder / "prefix/drive_c"
        self.home = self.drive / "users" / USER
        self.environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "USER": USER,
            "LANG": "C.UTF-8",
            "DISPLAY": screen,
            "WINEPREFIX": str(folder / "prefix"),
            "WINEARCH": "win64",
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": _NO_DOWNLOADS_OR_MENUS,
        }

    def boot(self):
        self.drive.parent.mkdir()
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        subprocess.run(["wineserver", "--persistent"], env=self.environment, check=True, **quiet)
        self.launch("winecfg", "-v", "win10")
        system, exports = self.drive / "windows/system32", self.folder / "forwarder.def"
        exports.write_text(_FORWARDER)
        link = ["ld", "-m", "i386pep", "--shared", "-e", "0", exports]
        subprocess.run([*link, "-o", system / "bcryptprimitives.dll"], check=True)
        (system / "ucrtbase.dll").unlink()
        shutil.copy(conda_package("ucrt", "win-64") / "ucrtbase.dll", system)
        self.environment["WINEDLLOVERRIDES"] += f";{_MENDS}"

    def path(self, path):
        """As Windows programs write it."""
        inside = path.is_relative_to(self.drive)
        return (f"C:/{path.relative_to(self.drive)}" if inside else f"Z:{path}").replace("/", "\\")

    def run(self, *command, output=subprocess.PIPE, cwd=None, **variables):
        """The exit status, and what was printed. Windows's Python cannot print to a Linux file."""
        words = [self.path(each) if isinstance(each, Path) else each for each in command]
        done = subprocess.run(
            ["wine", *words],
            env=self.environment | variables,
            cwd=cwd or self.folder,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
            errors="replace",
        )
        return done.returncode, done.stdout

    def launch(self, *command, **variables):
        """For what leaves programs running, which would hold a pipe open."""
        assert self.run(*command, output=subprocess.DEVNULL, **variables)[0] == 0

    def output(self, *command, **options):
        status, printed = self.run(*command, **options)
        assert status == 0, printed
        return printed

    def processes(self, program):
        """Those of this Windows alone."""
        found = []
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                ours = process.environ().get("WINEPREFIX") == self.environment["WINEPREFIX"]
                if ours and process.name() == program:
                    found.append(process)
        return found
