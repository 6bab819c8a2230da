"""A simulated double-round blitz with a re-entry and a playoff, from its file to the lock.

Every winner that a screen ever draws is held to the plain enumeration of what can still happen.
"""

from collections import defaultdict
from decimal import Decimal
from itertools import permutations, product

from playwright.async_api import expect

from clinch import Section, prize_report
from tests.browser.chromium import PHONE, TV, in_browser
from tests.browser.console.desk import (
    button,
    field,
    fill,
    key_in,
    open_tab,
    row,
    save_prizes,
    stored,
    submit,
    upload,
)

pytestmark = in_browser

# Player 6 lost round 1 and entered again, with a bye. Boards 1 and 2 of round 3 are running.
CROSSTABLE = """\
Simulated Blitz, 3 double rounds
No,Name,ID,Rating,Rd 1,Rd 2,Rd 3,Total
1,Player 1,30000001,2100,W4 W4,W2 L2,A7,3
2,Player 2,30000002,2000,W5 W5,L1 W1,A4,3
3,Player 3,30000003,1900,W6 W6,L7 L7,D5 D5,3
4,Player 4,30000004,1850,L1 L1,D5 D5,A2,1
5,Player 5,30000005,1650,L2 L2,D4 D4,D3 D3,2
6,Player 6,30000006,1600,L3 L3,U,U,0
7,Player 6,30000006,1600,H,W3 W3,A1,3
"""

_RECORD_WINNERS = """(selector) => {
    const text = (element) => element?.textContent.trim() ?? null;
    window.winners = () => [...document.querySelectorAll(selector)].map((row) => [
        text(row.querySelector("bdi, th")),
        text(row.querySelector(".money")),
        [...row.querySelectorAll(".trophy")].map(text),
        row.textContent.includes("At least"),
    ]);
    window.drawn = new Set();
    const record = () => winners().forEach((each) => drawn.add(JSON.stringify(each)));
    const changes = {subtree: true, childList: true, characterData: true};
    new MutationObserver(record).observe(document.body, changes);
    record();
}"""


class Enumeration:
    def __init__(self):
        self._known = {}

    def _endings(self, section):
        """The finished reports: one, or one for each way in which the playoff can end."""
        key = (tuple(game.result for game in section.games), section.rulings)
        if key not in self._known:
            report = prize_report(section)
            rulings = (
                {"kind": "playoff", "players": order, "reason": "Supposed"}
                for order in permutations(report.playoff)
            )
            played = (prize_report(section.changed(rulings=[each])) for each in rulings)
            self._known[key] = list(played) if report.playoff else [report]
        return self._known[key]

    def certain(self, file):
        """By name: any fixed cash, the least cash, the sure trophies, and if some one is."""
        section = Section.parse(file)
        games = [(game.round, game.board, game.game) for game in section.open_games]
        awards = defaultdict(list)
        for results in product(("1-0", "1/2-1/2", "0-1"), repeat=len(games)):
            for report in self._endings(
                section.with_results(dict(zip(games, results, strict=True)))
            ):
                assert report.state == "complete"
                for line in report.players:
                    if line.id == 6:
                        assert line.status == "out"
                    else:
                        awards[line.name].append((line.min_cash, set(line.trophies)))
        found = {}
        for name, each in awards.items():
            amounts, trophies = zip(*each, strict=True)
            fixed = amounts[0] if len(set(amounts)) == 1 else None
            found[name] = (fixed, min(amounts), set.intersection(*trophies), all(trophies))
        return found


async def check_screen(page, certain):
    """It comes to show all that is certain, and has drawn nothing else on the way."""
    for name, (cash, _, trophies, _) in certain.items():
        await page.wait_for_function(
            """([name, cash, trophies]) => (!cash && !trophies) || winners().some((each) =>
                each[0] === name && Number(each[1]) === cash && each[2].length === trophies)""",
            arg=[name, float(cash or 0), len(trophies)],
        )
    drawn = await page.evaluate("[...drawn].map((each) => JSON.parse(each))")
    for name, shown, named, at_least in drawn:
        cash, least, trophies, some_trophy = certain[name]
        assert least or some_trophy, name
        assert shown is None or Decimal(shown) == cash or (at_least and Decimal(shown) <= least), (
            name
        )
        for each in named:
            sure = each.removesuffix(" (on tiebreak)") in trophies
            assert sure or (each.startswith("Sure of") and some_trophy), name


async def set_prizes(director):
    await button(director, "Typing the amounts").click()
    await fill(director, {"Place 1st cash": "200-100-50", "Place 1st trophy": "Cup"})
    await fill(director, {"Place 2nd trophy": "Plate"})
    await button(director, "Add prize lists").click()
    await button(director.get_by_role("dialog"), "Medals").click()
    await submit(director, "Add 2 lists", {"Under rating": "1700"})
    await director.get_by_text("Fund and based-on").click()
    await director.get_by_text("Ties, playoff and rounding").click()
    await fill(
        director,
        {
            "U1700 1st cash": "40",
            "Score from": "3",
            "Playoff for first place": "2",
            "Clear winner bonus": "20",
        },
    )
    await director.get_by_label("After a tie for first").check()
    await save_prizes(director)


async def test_a_blitz_with_a_reentry_and_a_playoff_never_shows_what_is_false(
    hall, new_console, open_page
):
    # The editor previews half-typed amounts, which the service refuses.
    director = await new_console("import", failing_requests=True)
    await upload(director, {"blitz.csv": CROSSTABLE})
    await button(director, "Import").click()
    await button(director, "The same person").click()
    await expect(button(director, "The same person")).to_have_count(0)
    (section,) = (each["id"] for each in hall.send("GET", f"/tournaments/{hall.id}")["sections"])

    display = await open_page(hall.display, TV)
    phone = await open_page(f"{hall.watch}#/{section}", PHONE)
    screens = {display: ".award", phone: ".winners li", director: "[aria-label=Awards] tbody tr"}
    for page, rows in screens.items():
        await page.evaluate(_RECORD_WINNERS, rows)
    await open_tab(director, "Prizes")
    await set_prizes(director)
    hall.change(section, auto_lock_minutes=30)
    enumeration = Enumeration()

    async def check(banner):
        await open_tab(director, "Awards")
        certain = enumeration.certain(stored(hall, section))
        for page in screens:
            await expect(page.locator(".banner")).to_contain_text(banner)
            await check_screen(page, certain)
        for account in hall.send("GET", f"/sections/{section}/payouts")["players"]:
            _, least, trophies, _ = certain[account["name"]]
            assert Decimal(account["payable"]) + Decimal(account["paid"]) <= least
            assert {each["name"] for each in account["trophies"]} <= trophies

    async def enter(board, keys):
        await open_tab(director, "Results")
        before = hall.report(section)["version"]
        await key_in(director, board, keys)
        await field(director, "Board").press("Enter")
        await expect(director.locator(".latest")).to_contain_text("Saved")
        assert hall.report(section)["version"] > before

    await check("Final round in progress")
    await enter(2, " 2-0")
    await check("Final round in progress")
    await enter(1, "b")
    await check("Final round in progress")
    await enter(1, " 0-2")
    await check("PARTIAL RESULTS - Playoff for first place to come")

    await expect(display.locator(".playoff li")).to_have_count(2)
    for page in screens:
        await expect(page.get_by_text("play off for first place").first).to_contain_text("Player 6")
    await expect(director.get_by_text("until the playoff has a result")).to_be_visible()
    await open_tab(director, "Payouts")
    await button(director, "Pay Player 6").click()
    await submit(director, "Record the payment")
    await expect(row(director, "Player 6")).to_contain_text("150 in cash")
    await expect(director.get_by_role("button", name="Hand over Cup")).to_have_count(0)

    await button(director, "Player 6 won").click()
    await button(director, "Hand over Cup to Player 6").click()
    await expect(row(director, "Player 6")).to_contain_text("Cup handed over")
    await check("awaiting the director's lock")
    await button(director, "Review and lock").click()
    await submit(director, "Lock the awards")
    await check("FINAL AWARDS")
    assert await display.evaluate("winners().slice(0, 2).map((row) => row.slice(0, 3))") == [
        ["Player 6", "170", ["Cup"]],
        ["Player 2", "150", ["Plate"]],
    ]
    assert hall.send("GET", f"/sections/{section}/review")["setbacks"] == []
