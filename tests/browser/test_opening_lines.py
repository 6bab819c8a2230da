"""One last round on a phone, from a published copy, with every opening line held to enumeration."""

import re

from playwright.async_api import expect

from clinch import Section
from clinch.awards import Awarder
from clinch.section.results import ORDINARY_RESULTS
from tests.browser.chromium import PHONE, in_browser, overflows_sideways
from tests.browser.hall import Hall
from tests.outcomes.enumeration import outcomes
from tests.outcomes.oracle import games_changing
from tests.publishing.reading import publish, reader_of
from tests.publishing.servers import web_server

pytestmark = in_browser

RATINGS = [2100, 2000, 1900, 1850, 1700, 1650, 1500, 1400, 1300, 1200]
ROUNDS = [
    [(1, 6, "1-0"), (7, 2, "0-1"), (3, 8, "1-0"), (9, 4, "0-1"), (5, 10, "1-0")],
    [(4, 1, "0-1"), (2, 5, "1-0"), (6, 3, "1/2-1/2"), (8, 9, "1-0"), (10, 7, "0-1")],
    [(1, 2, None), (3, 4, None), (5, 8, None), (7, 6, None), (9, 10, None)],
]
TROPHIES = ["Gold", "Silver", "Bronze", "Plate"]
PLACES = ["1st", "2nd", "3rd", "4th"]
SIMULATED = {
    "name": "Simulated",
    "currency": "USD",
    "rounds": 3,
    "players": [{"id": n, "name": f"Player {n}", "rating": x} for n, x in enumerate(RATINGS, 1)],
    "games": [
        {"round": round_, "board": board, "white": white, "black": black, "result": result}
        for round_, games in enumerate(ROUNDS, 1)
        for board, (white, black, result) in enumerate(games, 1)
    ],
    "prizes": [
        {"name": "Place", "cash": ["300", "180", "60"], "trophies": TROPHIES},
        {"name": "U1600", "max_rating": 1599, "cash": ["48"]},
    ],
}
READ_EACH = """async ([section, count]) => {
    const lines = [];
    for (let id = 1; id <= count; id++) {
        location.hash = `#/${section}/player/${id}`;
        while (document.querySelector(".player h3")?.textContent !== `Player ${id}`)
            await new Promise((resolve) => setTimeout(resolve));
        const text = (part) => [...document.querySelectorAll(`.verdict ${part}`)]
            .map((each) => each.innerText).join(" ").replace(/\\s+/g, " ").trim();
        const { bottom } = document.querySelector(".answer").getBoundingClientRect();
        lines.push({
            status: text(".status"), answer: text(".answer"), waits: text(".waits-for"),
            missed: text(".missed"), inSight: bottom <= innerHeight,
        });
    }
    return lines;
}"""


def dollars(cents):
    return f"${cents / 100:.2f}".removesuffix(".00")


def true_line(winnings, finished):
    """The status and answer, from a player's cash and trophies' ranks in every outcome."""
    amounts, held = ([each[part] for each in winnings] for part in (0, 1))
    least, ranks = min(amounts), sorted(set().union(*held))
    if not max(amounts) and not ranks:
        return "No prize", "This player did not win a prize" if finished else "No prize is possible"
    parts = [f"{'At least ' * (least < max(amounts))}{dollars(least)}"] * bool(least)
    if all(held) and len(ranks) == 1:
        parts.append(TROPHIES[ranks[0] - 1])
    elif all(held):
        joint = "or" if ranks[-1] == ranks[0] + 1 else "to"
        parts.append(f"Sure of a trophy, {PLACES[ranks[0] - 1]} {joint} {PLACES[ranks[-1] - 1]}")
    if not parts:
        return "Pending", "A prize is still possible"
    return "Won" if finished else "Clinched", " ".join(parts)


def boards_in(sentence):
    runs = re.findall(r"(\d+)(?: to (\d+))?", sentence)
    return {board for first, last in runs for board in range(int(first), int(last or first) + 1)}


async def check_every_player(phone, id_, section):
    """Gives the lines."""
    awarder = Awarder(section)
    every = dict(outcomes(awarder, ORDINARY_RESULTS))
    lines = await phone.evaluate(READ_EACH, [id_, len(RATINGS)])
    for player, line in enumerate(lines, 1):
        winnings = {
            outcome: (x.cash.get(player, 0), [each.rank for each in x.trophies().get(player, ())])
            for outcome, x in every.items()
        }
        said = re.sub(
            r" barring a double forfeit or split result| \(on tiebreak\)", "", line["answer"]
        )
        assert (line["status"], said) == true_line(winnings.values(), len(every) == 1), player
        deciding = games_changing(awarder, winnings)
        boards = {game.board for n, game in enumerate(awarder.open_games) if deciding >> n & 1}
        assert boards <= boards_in(line["waits"]), player
        assert bool(boards) == bool(line["waits"]), player
        assert line["inSight"]
    assert not await overflows_sideways(phone)
    return lines


async def test_every_opening_line_is_true_at_every_step(own_server, open_page, tmp_path):
    hall, section, space = Hall(own_server), Section.parse(SIMULATED), tmp_path / "space"
    id_, heard = hall.add(SIMULATED), []
    space.mkdir()
    publish(own_server, space)
    reader = reader_of(space)
    reader.until(id_, remaining_games=5)

    def enter(board, result):
        nonlocal section
        hall.enter(id_, board, result, round_=3)
        section = section.with_results({(3, board): result})
        reader.until(id_, remaining_games=len(section.open_games))

    async def catch_up():
        games = len(section.open_games)
        await phone.clock.fast_forward(2000)
        await expect(phone.locator(".section-head")).to_contain_text(
            f"{games} game" if games else re.compile(r"of 3\s*Last")
        )
        await expect(warning).to_be_empty()
        heard.extend(await check_every_player(phone, id_, section))

    with web_server(space) as site:
        phone = await open_page(
            f"{site}/#/{id_}/player/1", PHONE, failing_requests=True, clock=True
        )
        warning = phone.locator(".stale")
        await expect(phone.locator(".verdict")).to_be_visible()
        await catch_up()
        enter(5, "1-0")
        await catch_up()

        # While it is cut off, the phone keeps its last word, and says that it may be out of date.
        await phone.context.set_offline(True)
        last_heard = section
        enter(3, "1-0")
        enter(1, "1/2-1/2")
        await expect(warning).to_contain_text("No connection")
        await check_every_player(phone, id_, last_heard)
        await phone.context.set_offline(False)
        await catch_up()

        enter(4, "1-0")
        await catch_up()
        enter(2, "0-1")
        await catch_up()

    told = " | ".join(f"{line['status']} {line['answer']}" for line in heard)
    for words in (
        "At least $",
        "Sure of a trophy",
        "still possible",
        "No prize is possible",
        "Won $",
    ):
        assert words in told
    final = dict(outcomes(Awarder(section), ORDINARY_RESULTS))[((),)]
    (last,) = next(by for prize, by in final.takers.items() if prize.rank == 4)
    scores = final.standings.scores
    losers = [p for p in scores if scores[p] == scores[last] and p not in final.trophies()]
    assert losers
    for loser in losers:
        assert f"Plate (4th) goes to Player {last} " in heard[loser - 1 - len(RATINGS)]["missed"]
