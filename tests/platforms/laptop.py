"""A director's Windows laptop under Wine: the installer, the Start menu and a default browser."""

from contextlib import contextmanager, suppress

import httpx
import psutil

from tests.platforms.tools import until

APPS_KEY = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\Clinchboard"
_END_SESSION = (
    "from ctypes import windll; user32 = windll.user32; "
    "assert user32.PostMessageW(user32.FindWindowW('STATIC', 'Clinchboard'), 0x16, 1, 0)"
)


class Laptop:
    def __init__(self, wine, installer):
        self.wine = wine
        self.installer = installer
        self.program = wine.home / "AppData/Local/Programs/Clinchboard"
        self.site_packages = self.program / "runtime/Lib/site-packages"
        self.data = wine.home / "AppData/Local/Clinchboard"
        start_menu = wine.home / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs"
        self.shortcut = start_menu / "Clinchboard.lnk"
        self._opened = wine.folder / "opened.txt"
        self._set_default_browser()

    def _set_default_browser(self):
        """One that only notes what it is asked to open."""
        browser = self.wine.folder / "browser"
        browser.write_text(f'#!/bin/sh\necho "$1" >> "{self._opened}"\n')
        browser.chmod(0o755)
        self._opened.touch()
        key = r"HKCU\Software\Wine\WineBrowser"
        self.wine.output("reg", "add", key, "/f", "/v", "Browsers", "/d", str(browser))

    def install(self):
        return self.wine.run(self.installer, "/S")[0]

    def uninstall(self):
        """It goes on from a copy of itself, so that its own file can be deleted."""
        self.wine.output(self.program / "uninstall.exe", "/S")
        until(lambda: not self.wine.processes("Un_A.exe"), "the uninstaller to end", 300)

    def listed_among_apps(self):
        return self.wine.run("reg", "query", APPS_KEY)[0] == 0

    @contextmanager
    def start(self):
        """Chooses the Start-menu entry, and gives the browser that it has opened."""
        before = len(self._opened.read_text().split())
        # Another Python's settings must not reach ours.
        self.wine.launch("start", self.shortcut, PYTHONHOME=r"C:\Python27")
        (link,) = until(lambda: self._opened.read_text().split()[before:], "the browser", 300)
        site = httpx.URL(link).join("/")
        with httpx.Client(base_url=site, timeout=120, trust_env=False) as browser:
            assert browser.get(link, follow_redirects=True).url.path == "/director"
            yield browser

    def log_off(self):
        """Sends the service's window the message that Windows would."""
        self.wine.output(self.program / "runtime/python.exe", "-c", _END_SESSION)

    def services(self):
        found = []
        for process in self.wine.processes("python.exe"):
            with suppress(psutil.Error):
                if "start_menu.py" in " ".join(process.cmdline()):
                    found.append(process)
        return found

    def wait_until_nothing_runs(self):
        until(lambda: not self.wine.processes("python.exe"), "the service and its workers to end")
