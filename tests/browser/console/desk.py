"""What a person at the console does, in their own words."""

import re

from playwright.async_api import expect


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def field(page, label):
    return page.get_by_label(label, exact=True)


def dialog(page):
    return page.get_by_role("dialog")


def board(page, number):
    numbered = page.get_by_text(re.compile(rf"^Board {number}\*?$"))
    return page.locator(".board").filter(has=numbered)


def row(page, name):
    return page.get_by_role("row").filter(has=page.get_by_role("rowheader", name=name))


async def open_tab(page, name):
    link = page.get_by_role("navigation", name="Section").get_by_role("link", name=name)
    await link.click()
    await expect(link).to_have_attribute("aria-current", "page")


async def open_page_of_tournament(page, name):
    await page.get_by_role("navigation", name="Tournament").get_by_role("link", name=name).click()


async def fill(page, values):
    """Type into, or choose in, the fields with these labels."""
    for label, value in values.items():
        control = field(page, label)
        if isinstance(value, bool):
            await control.set_checked(value)
        elif await control.evaluate("(element) => element.tagName") == "SELECT":
            await control.select_option(value)
        else:
            await control.fill(value)


async def submit(page, action, values=None):
    """Fill in the open dialog, press `action`, and wait for it to close."""
    await fill(dialog(page), values or {})
    await button(dialog(page), action).click()
    await expect(dialog(page)).to_have_count(0)


async def key_in(page, number, key):
    await field(page, "Board").press_sequentially(f"{number}{key}")


async def tap_in(page, number, meaning):
    await board(page, number).click()
    await dialog(page).get_by_role("button", name=meaning).first.click()


async def upload(page, files):
    payloads = [
        {"name": name, "mimeType": "application/octet-stream", "buffer": text.encode()}
        for name, text in files.items()
    ]
    await page.locator("input[type=file]").set_input_files(payloads)


async def save_prizes(page):
    await button(page, "Save prizes").click()
    await expect(page.locator(".save-bar").get_by_text("Saved", exact=True)).to_be_visible()


def stored(hall, section):
    return hall.send("GET", f"/sections/{section}")["section"]


def results(hall, section):
    return [each["result"] for each in hall.send("GET", f"/sections/{section}/boards")["boards"]]


def history(hall, section):
    return hall.send("GET", f"/sections/{section}/events")["events"]


async def lose_the_answer(route):
    """For `page.route`: the request reaches the server, and the page never hears so."""
    await route.fetch()
    await route.abort()
