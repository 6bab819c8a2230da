"""A simulated scholastic of 6 sections and 600 children, from its files to the prize-giving.

The awards that it must come to are worked out here, with none of the product's code.
"""

import math
import random
from collections import defaultdict
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import accumulate, groupby

from playwright.async_api import expect

from tests.browser.chromium import TV, in_browser
from tests.browser.console.desk import button, dialog, open_page_of_tournament, row, submit, upload
from tests.browser.console.desk import field as control

pytestmark = in_browser

SECTIONS = ["Kindergarten", "Primary", "Elementary", "Middle", "High", "Novice"]
ROUNDS, CASH, TROPHIES = 5, [100, 60, 40], ["Gold cup", "Silver cup", "Bronze cup"]
TIEBREAKS = ["solkoff", "cumulative"]
CONTESTS = {"Lower schools": SECTIONS[:3], "All schools": SECTIONS}


@dataclass
class Child:
    number: int
    name: str
    school: str
    games: list = field(default_factory=list, repr=False)
    """Each round's opponent and points."""

    @property
    def score(self):
        return sum(points for _, points in self.games)

    @property
    def standing(self):
        solkoff = sum(opponent.score for opponent, _ in self.games)
        return self.score, solkoff, sum(accumulate(points for _, points in self.games))


def played(section, chance):
    children = [
        Child(n, f"{section} Player {n:03}", f"School {chance.randint(1, 40):02}")
        for n in range(1, 101)
    ]
    for _ in range(ROUNDS):
        waiting = sorted(children, key=lambda child: (-child.score, chance.random()))
        while waiting:
            one = waiting.pop(0)
            met = [opponent.number for opponent, _ in one.games]
            other = waiting.pop(next((n for n, x in enumerate(waiting) if x.number not in met), 0))
            points = chance.choice([0, 0, 0, 0.5, 1, 1, 1])
            one.games.append((other, points))
            other.games.append((one, 1 - points))
    return children


def crosstable(children, still_playing):
    lines = ["No,Name,School,Rating," + ",".join(f"Rd {n + 1}" for n in range(ROUNDS))]
    for child in children:
        cells = ["LDW"[int(2 * points)] + str(other.number) for other, points in child.games]
        if child.number in still_playing:
            cells[-1] = "A" + cells[-1][1:]
        lines.append(",".join([str(child.number), child.name, child.school, "800", *cells]))
    return "\n".join(lines)


def awards(standings, cash):
    """By name: the cash, pooled on each score and rounded up to the cent, and any trophy."""
    order = sorted(standings, key=standings.get, reverse=True)
    assert len({standings[name] for name in order[:4]}) == 4, "it would take a coin toss"
    won, left = {}, list(cash)
    for _, group in groupby(order, key=lambda name: standings[name][0]):
        tied = list(group)
        pool, left = sum(left[: len(tied)]), left[len(tied) :]
        won |= dict.fromkeys(tied, Fraction(math.ceil(Fraction(100 * pool, len(tied))), 100))
    trophies = dict(zip(order, TROPHIES, strict=False))
    return {name: (won[name], trophies.get(name)) for name in order}


def schools(children):
    """The best four of each."""
    teams = defaultdict(list)
    for child in sorted(children, key=lambda child: child.standing, reverse=True):
        teams[child.school].append(child)
    return {name: team[:4] for name, team in teams.items()}


def summed(team):
    return tuple(map(sum, zip(*(child.standing for child in team), strict=True)))


def running_order(expected):
    """Each call's section and names: medals, then cash alone, then the trophies from the last."""
    for section, won in expected.items():
        if section in SECTIONS:
            yield section, sorted(list(won)[3:])
        alone = [name for name, (cash, trophy) in won.items() if cash and not trophy]
        yield from [(section, sorted(alone))] if alone else []
        yield from ((section, [name]) for name in reversed(list(won)[:3]))


async def test_from_files_to_the_prize_giving(hall, console, open_page):
    chance, path = random.Random(1), f"/tournaments/{hall.id}"
    children = {name: played(name, chance) for name in SECTIONS}
    expected = {n: awards({x.name: x.standing for x in each}, CASH) for n, each in children.items()}
    teams = {
        contest: schools([child for name in names for child in children[name]])
        for contest, names in CONTESTS.items()
    }
    expected |= {
        n: awards({k: summed(x) for k, x in each.items()}, [50]) for n, each in teams.items()
    }

    # The Novice section's top board is still playing.
    leader = max(children["Novice"], key=lambda child: child.standing)
    playing = {"Novice": (leader.number, leader.games[-1][0].number)}
    page = await console("import")
    await upload(page, {f"{n}.csv": crosstable(x, playing.get(n, ())) for n, x in children.items()})
    for index, name in enumerate(SECTIONS):
        await control(page, "Section name").nth(index).fill(name)
    await button(page, "Import 6 sections").click()
    await expect(page.locator(".rail a[href*='/section/']")).to_have_count(6)
    ids = {each["name"]: each["id"] for each in hall.send("GET", path)["sections"]}
    prizes = [{"name": "Place", "cash": CASH, "trophies": TROPHIES, "everyone": "Medal"}]
    for section in ids.values():
        hall.change(section, rounds=ROUNDS)
        hall.send(
            "PUT", f"/sections/{section}/prizes", prizes=prizes, rules={"tiebreaks": TIEBREAKS}
        )
    rules = {"by": "school", "best": 4, "cash": [50], "trophies": TROPHIES, "tiebreaks": TIEBREAKS}
    contests = [{"name": name, "sections": names, **rules} for name, names in CONTESTS.items()]
    hall.send("PUT", f"{path}/contests", contests=contests)
    hall.announce(currency="USD")

    await open_page_of_tournament(page, "All awards")
    await button(page, "Trophies to order").click()
    await expect(row(page, "Gold cup").locator("[data-title=Most]")).to_have_text("8")
    await button(page, "Lock all that is finished").click()
    await expect(dialog(page)).to_contain_text("Novice: 1 game has no result yet.")
    await button(dialog(page), "Lock these awards").click()
    await expect(dialog(page)).to_contain_text(
        "Locked Kindergarten, Primary, Elementary, Middle, High and Lower schools."
    )
    await submit(page, "Done")

    await open_page_of_tournament(page, "Prize-giving")
    await control(page, "Keep winners off the public pages until they are called").click()
    await expect(page.get_by_text("Not yet. Games that are still in play")).to_have_count(2)
    await open_page_of_tournament(page, "Import")
    await upload(page, {"Novice.csv": crosstable(children["Novice"], ())})
    await button(page, "Import").click()
    await expect(page.locator(".rail").get_by_text("1 game left")).to_have_count(0)

    listed = hall.send("GET", f"{path}/awards")
    for section in listed["sections"]:
        found = {x["name"]: (Fraction(x["cash"]), *x["trophies"]) for x in section["awards"]}
        medal = "Medal" if section["name"] in SECTIONS else None
        assert found == {
            name: (cash, *filter(None, [trophy or medal]))
            for name, (cash, trophy) in expected[section["name"]].items()
            if cash or trophy or medal
        }
    total = sum(cash for won in expected.values() for cash, _ in won.values())
    assert (Fraction(listed["totals"][0]["awarded"]), len(listed["people"])) == (total, 600)

    parts = hall.send("GET", f"{path}/prize-giving")["sections"]
    calls = [(part, call) for part in parts for call in part["calls"]]
    order = list(running_order(expected))
    assert [
        (part["name"], sorted(x["name"] for x in call["winners"])) for part, call in calls
    ] == order

    # Another device calls all but the last contest.
    first = next(n for n, (section, _) in enumerate(order) if section == "All schools")
    await open_page_of_tournament(page, "Staff")
    for part, call in calls[:first]:
        step = {"action": "call", "section": part["id"], "key": call["key"], "hand_over": True}
        hall.send("POST", f"{path}/prize-giving/steps", **step)
    public = hall.server.public.get(f"/api{path}/contests").json()["contests"]
    assert [len(each["teams"]) for each in public] == [3, 0]
    display = await open_page(hall.display, TV)
    await open_page_of_tournament(page, "Prize-giving")
    await control(page, "Record each trophy as handed over when I call it").check()
    for section, names in order[first:]:
        await button(page, "Call next").click()
        await expect(display.locator(".calling h1")).to_have_text(section)
        await expect(display.locator(".winner")).to_have_text(names)
        for child in teams[section][names[0]]:
            await expect(display.locator(".members").filter(has_text=child.name)).to_be_visible()
    await expect(page.get_by_text("Every award has been called.")).to_be_visible()
    await button(page, "Clear the display").click()
    await expect(display.locator(".award").first).to_be_visible()
    assert not hall.send("GET", f"{path}/prize-giving")["hold_back"]
    for section in ids.values():
        winners = hall.send("GET", f"/sections/{section}/payouts")["players"]
        assert sum(bool(x["handover"]) for each in winners for x in each["trophies"]) == 100
