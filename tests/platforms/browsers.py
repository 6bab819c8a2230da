"""Firefox and WebKit through Selenium, since Playwright drives only its own builds of them."""

import os
import shutil
from contextlib import contextmanager

from selenium import webdriver
from selenium.common.exceptions import (
    ElementClickInterceptedException,
    StaleElementReferenceException,
)
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from tests.platforms.tools import conda_package, screenshot, virtual_screen

_NOTE_FAULTS = """
    window.faults = [];
    addEventListener("error", (event) => faults.push(event.message));
    addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
    addEventListener("securitypolicyviolation", (event) => faults.push(event.violatedDirective));
"""
_DRAWN = """
    const frame = () => new Promise(requestAnimationFrame);
    document.fonts.ready.then(frame).then(frame).then(() => setTimeout(arguments[0], 700));
"""


def firefox(environment):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    # The pages are at 127.0.0.1, and Firefox is to call nobody else.
    options.set_preference("network.dns.disabled", True)
    options.set_preference("network.proxy.type", 0)
    driver = conda_package("geckodriver") / "bin/geckodriver"
    return webdriver.Firefox(options, webdriver.FirefoxService(str(driver), env=environment))


def webkit(environment):
    service = WebKitService(shutil.which("WebKitWebDriver"), env=environment)
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


@contextmanager
def visiting(browser, url, size):
    """One person, with a browser and a screen of their own. Fails on any script error."""
    with virtual_screen() as screen, browser({**os.environ, "DISPLAY": screen}) as driver:
        driver.set_window_rect(0, 0, *size)
        driver.get(url)
        driver.execute_script(_NOTE_FAULTS)
        page = Page(driver, screen, browser.__name__)
        try:
            yield page
        except Exception:
            page.photograph(f"failure-{size[0]}")
            raise
        # A reload would have lost the list, and fails here too.
        assert driver.execute_script("return window.faults") == []


class Page:
    def __init__(self, driver, screen, browser_name):
        self.driver = driver
        self._screen = screen
        self._browser_name = browser_name

    def _until(self, look, what):
        redrawn = [StaleElementReferenceException, ElementClickInterceptedException]
        return WebDriverWait(self.driver, 180, 0.2, redrawn).until(lambda _: look(), what)

    def find(self, xpath):
        """In the open dialog, if there is one."""
        return self._until(lambda: self._usable(xpath), xpath)

    def _usable(self, xpath):
        dialogs = self.driver.find_elements(By.CSS_SELECTOR, "dialog[open]")
        found = (dialogs or [self.driver])[-1].find_elements(By.XPATH, f".{xpath}")
        return next((each for each in found if each.is_displayed() and each.is_enabled()), None)

    def click(self, xpath):
        self._until(lambda: (found := self._usable(xpath)) and (found.click() or True), xpath)

    def press(self, name):
        self.click(f'//button[normalize-space()="{name}"]')

    def follow(self, name):
        self.click(f'//a[starts-with(normalize-space(), "{name}")]')

    def type(self, label, keys):
        control = self.find(f'//label[normalize-space()="{label}"]').get_attribute("for")
        self.find(f'//*[@id="{control}"]').send_keys(keys)

    def upload(self, file):
        self.find('//*[contains(@class, "drop-zone")]').find_element(
            By.TAG_NAME, "input"
        ).send_keys(str(file))

    def shows(self, selector, *texts):
        """Waits until each of `texts` is in the visible text of what `selector` finds."""

        def shown():
            found = self.driver.find_elements(By.CSS_SELECTOR, selector)
            visible = " ".join(each.text for each in found)
            return all(text in visible for text in texts)

        self._until(shown, f"{selector} does not show {texts}")

    def photograph(self, name):
        self.driver.execute_async_script(_DRAWN)
        screenshot(self._screen, f"{self._browser_name}-{name}", self.driver.get_window_rect())

    def fits(self):
        return self.driver.execute_script(
            "return document.documentElement.scrollWidth <= innerWidth"
        )
