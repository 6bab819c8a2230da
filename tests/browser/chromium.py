"""A real browser, and pages that fail their test on any script error or policy violation."""

import shutil
from collections import defaultdict
from contextlib import AsyncExitStack, asynccontextmanager

import pytest
from axe_playwright_python.async_playwright import Axe
from playwright.async_api import async_playwright, expect

from tests.needs import missing

PHONE = (390, 844)
LAPTOP = (1366, 768)
TV = (1920, 1080)

in_browser = pytest.mark.asyncio(loop_scope="session")
"""Every browser test's mark: one Chromium serves them all, and it belongs to one event loop."""

_PATIENCE_MS = 30_000
# The shell is Chromium without its tabs and toolbars, which cost more to open than a page does.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
_STAY_LOCAL = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-domain-reliability",
    "--disable-sync",
    "--no-pings",
    "--no-proxy-server",
]
# Without a graphics card, Chromium would emulate one.
_DRAW_IN_SOFTWARE = ["--disable-gpu", "--disable-software-rasterizer"]
_FAILED_REQUEST = ("Failed to load resource", "WebSocket connection to")


@asynccontextmanager
async def chromium():
    path = next(filter(None, map(shutil.which, _NAMES)), None)
    if path is None:
        missing("needs Chromium on the PATH")
    expect.set_options(timeout=_PATIENCE_MS)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=path, args=[*_STAY_LOCAL, *_DRAW_IN_SOFTWARE]
        )
        yield browser
        await browser.close()


class Profiles:
    """Browser profiles that have been to one server, wiped of all but their cache of its files.

    A page that is opened from an idle one shares its process too. Together that halves its cost.
    """

    def __init__(self, browser, site):
        self.site = site
        self._browser = browser
        self._idle = defaultdict(list)

    @asynccontextmanager
    async def new_page(self, has_touch):
        if self._idle[has_touch]:
            opener = self._idle[has_touch].pop()
        else:
            opener = await (await self._browser.new_context(has_touch=has_touch)).new_page()
            await opener.goto(f"{self.site}/static/icon.svg")
        async with opener.expect_popup() as popup:
            await opener.evaluate("void open()")
        yield await popup.value
        context = opener.context
        for page in context.pages[1:]:
            await page.close()
        await context.unroute_all(behavior="ignoreErrors")
        await context.set_offline(False)
        await context.clear_cookies()
        await opener.evaluate("localStorage.clear()")
        self._idle[has_touch].append(opener)


class Visitors:
    """Opens each page as a separate person, with cookies of their own."""

    def __init__(self, browser, profiles=None):
        self.faults = []
        self._browser = browser
        self._profiles = profiles
        self._open = AsyncExitStack()

    async def open(
        self, url, size=LAPTOP, *, failing_requests=False, clock=False, motion=False, **options
    ):
        """`failing_requests` is for tests that provoke them, and `clock` lets a test skip time.

        Animations cost many frames drawn in software, so they play only with `motion`.
        """
        # Neither a clock nor an option can be taken back from a profile.
        if self._profiles and url.startswith(f"{self._profiles.site}/") and not (clock or options):
            page = await self._open.enter_async_context(self._profiles.new_page(size == PHONE))
            context = page.context
        else:
            context = await self._browser.new_context(has_touch=size == PHONE, **options)
            self._open.push_async_callback(context.close)
            if clock:
                await context.clock.install()
            page = await context.new_page()
        context.set_default_timeout(_PATIENCE_MS)
        await page.set_viewport_size({"width": size[0], "height": size[1]})
        await page.emulate_media(reduced_motion="no-preference" if motion else "reduce")

        # Chromium reports a breach of the Content-Security-Policy as a console error.
        def logged(message):
            provoked = failing_requests and message.text.startswith(_FAILED_REQUEST)
            if message.type == "error" and not provoked:
                self.faults.append(f"{message.text} ({message.location['url']})")

        def thrown(event):
            self.faults.append(event.error.stack or event.error)

        for event, listener in (("console", logged), ("weberror", thrown)):
            context.on(event, listener)
            self._open.callback(context.remove_listener, event, listener)
        await page.goto(url)
        return page

    async def close(self):
        await self._open.aclose()


async def accessibility_faults(page):
    """What axe finds serious or critical on the page as it stands, in light and in dark."""
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(Axe().axe_script)
    faults = []
    # The two themes differ in colour alone.
    for scheme, rules in (("dark", {"runOnly": ["color-contrast"]}), ("light", {})):
        await page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        await expect(page.locator("html")).to_have_attribute("data-theme", scheme)
        await page.evaluate("document.getAnimations().forEach((each) => each.cancel())")
        # Preloading would have axe fetch each imported style sheet from the wrong folder.
        options = {"preload": False, "resultTypes": ["violations"], **rules}
        violations = await page.evaluate(
            "async (options) => (await axe.run(options)).violations", options
        )
        faults += [
            f"{scheme}: {violation['id']} at {node['target']}: {node['failureSummary']}"
            for violation in violations
            if violation["impact"] in ("serious", "critical")
            for node in violation["nodes"]
        ]
    return faults


async def overflows_sideways(page):
    return await page.evaluate("document.documentElement.scrollWidth > innerWidth")
