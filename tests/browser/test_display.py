import re
from itertools import chain

from playwright.async_api import expect

from tests.browser.chromium import TV, in_browser
from tests.browser.hall import (
    AWAITING_LOCK,
    IN_PROGRESS,
    LAST_ROUND,
    barring,
    many_games,
    many_winners,
    three_games,
)

pytestmark = in_browser

BEAT = 10_000


async def names_on_screen(page, panel):
    return await page.locator(f"{panel} .window").evaluate(
        """(window) => {
            const frame = window.getBoundingClientRect();
            const inside = ({ left, right, bottom }) =>
                left >= frame.left - 1 && right <= frame.right + 1 && bottom <= frame.bottom + 1;
            return [...window.querySelectorAll("li")]
                .filter((row) => inside(row.getBoundingClientRect()))
                .flatMap((row) => [...row.querySelectorAll("bdi")].map((name) => name.textContent));
        }"""
    )


async def names_on_each_page(page, panel):
    """Sits through a panel's pages, to the beat after the last."""
    counter = page.locator(f"{panel} .page")
    await expect(counter).to_be_visible()
    await page.evaluate("document.fonts.ready")
    pages = int((await counter.inner_text()).split("/")[1])
    seen = []
    for number in range(1, pages + 1):
        await expect(counter).to_have_text(f"{number} / {pages}")
        seen.append(await names_on_screen(page, panel))
        await page.clock.fast_forward(BEAT)
    return seen


def players(count):
    return [f"Player {number}" for number in range(1, count + 1)]


async def type_size(locator):
    return await locator.evaluate("(element) => parseFloat(getComputedStyle(element).fontSize)")


async def test_it_follows_a_last_round_to_the_lock_with_no_reload(hall, open_page):
    section = hall.add(three_games(rules={"clinch_limit": 2}))
    page = await open_page(hall.display, TV, motion=True)
    banner, awards = page.locator(".banner"), page.locator(".award")
    await expect(banner).to_have_text(LAST_ROUND + "3 games remain; clinch detection starts at 2")
    await expect(page.locator(".prize")).to_contain_text(["1,500", "125", "60"])
    await expect(awards).to_have_count(0)
    banner_element = await banner.element_handle()

    hall.enter(section, 3, "1-0")
    await expect(banner).to_have_text(LAST_ROUND + "2 clinched, 1 pending")
    await expect(awards.locator("bdi")).to_have_text(["Player 1", "Player 5"])
    await expect(awards.locator(".money")).to_have_text(["1,500", "60"])
    await expect(awards.locator(".status")).to_have_text(["Clinched"] * 2)
    await expect(page.locator(".prize")).to_contain_text(["2nd"])
    await expect(page.locator(".game bdi")).to_have_text([f"Player {n}" for n in (1, 2, 3, 4)])
    await expect(page.get_by_text("Only clinched prizes are shown")).to_be_in_viewport()
    leader = await awards.first.element_handle()

    hall.enter(section, 1, "1-0")
    hall.enter(section, 2, "1/2-1/2")
    await expect(banner).to_have_text(AWAITING_LOCK)
    await expect(awards.locator(".money")).to_have_text(["1,500.00", "62.50", "62.50", "60.00"])
    await expect(awards.locator(".status")).to_have_text(["Won"] * 4)

    hall.lock(section)
    await expect(banner).to_have_text("FINAL AWARDS")
    await expect(awards.locator(".status")).to_have_text(["Final"] * 4)
    # The same elements all along: nothing was reloaded or drawn afresh.
    assert await banner_element.evaluate("(element) => element.isConnected")
    assert await leader.evaluate("(element) => element.isConnected")


async def test_a_fresh_clinch_is_marked_for_a_while(hall, open_page):
    section = hall.add(three_games())
    page = await open_page(hall.display, TV, clock=True)
    await expect(page.locator(".award")).to_have_count(1)
    hall.enter(section, 3, "0-1")
    await expect(page.locator(".fresh bdi")).to_have_text(["Player 6"])
    await page.clock.fast_forward(61_000)
    await expect(page.locator(".fresh")).to_have_count(0)


async def test_every_winner_is_shown_before_the_next_section_comes_on(hall, open_page):
    hall.add(many_winners(45))
    hall.add(three_games(name="Reserve"))
    page = await open_page(hall.display, TV, clock=True, motion=True)
    await expect(page.locator(".up-next")).to_contain_text("Reserve")
    seen = await names_on_each_page(page, ".awards")
    assert len(seen) > 2
    assert list(chain(*seen)) == players(45)
    await expect(page.locator("h1")).to_have_text("Reserve")


async def test_every_running_game_is_named_a_page_at_a_time(hall, open_page):
    section = hall.add(many_games(30))
    page = await open_page(hall.display, TV, clock=True)
    await expect(page.locator(".game")).to_have_count(30)
    assert list(chain(*await names_on_each_page(page, ".games"))) == players(60)
    hall.enter(section, 30, "1-0")
    await expect(page.locator(".game bdi")).to_have_text(players(58))


async def test_a_short_list_is_enlarged_until_more_winners_need_the_room(hall, open_page):
    file = many_games(4, prizes=[{"name": "Plus", "on_scores": ["1", "0"], "cash": ["20", "5"]}])
    file["players"] += [{"id": 9, "name": "Player 9", "score": "1"}]
    section = hall.add(file)
    page = await open_page(hall.display, TV)
    await expect(page.locator(".award")).to_have_count(1)
    alone = await type_size(page.locator(".award"))
    for board in (1, 2, 3):
        hall.enter(section, board, "1-0")
    await expect(page.locator(".award")).to_have_count(7)
    await expect(page.locator(".awards .page")).to_have_count(0)
    assert await type_size(page.locator(".award").first) < alone


async def test_a_clinch_on_a_late_page_is_still_marked_when_that_page_comes(hall, open_page):
    file = many_winners(70)
    file["players"] += [{"id": number, "name": f"Player {number}"} for number in range(71, 75)]
    file["games"] = [
        {"round": 5, "board": 1, "white": 71, "black": 72},
        {"round": 5, "board": 2, "white": 73, "black": 74},
    ]
    file["prizes"] += [{"name": "Plus", "on_scores": ["1"], "cash": ["5"]}]
    section = hall.add(file)
    page = await open_page(hall.display, TV, clock=True)
    await expect(page.locator(".award")).to_have_count(70)
    hall.enter(section, 1, "1-0")
    await expect(page.locator(".fresh bdi")).to_have_text(["Player 71"])
    for number in range(2, 9):
        await page.clock.fast_forward(BEAT)
        await expect(page.locator(".awards .page")).to_contain_text(f"{number} / ")
    await expect(page.locator(".fresh bdi")).to_have_text(["Player 71"])


async def test_the_director_chooses_its_sections_and_its_line_of_text(hall, open_page):
    first = hall.add(three_games())
    second = hall.add(three_games(name="Reserve", rounds=6))
    page = await open_page(hall.display, TV)
    await expect(page.locator(".up-next")).to_contain_text("of 2")
    hall.announce(display_sections=[second], display_text="Prize-giving at 6 in the lobby")
    await expect(page.locator(".announcement")).to_have_text("Prize-giving at 6 in the lobby")
    await expect(page.locator("h1")).to_have_text("Reserve")
    await expect(page.locator(".banner")).to_have_text(IN_PROGRESS)
    await expect(page.locator(".up-next")).to_have_count(0)

    await page.goto(f"{hall.display}?section={first}")
    await expect(page.locator("h1")).to_have_text("Open")
    code = page.get_by_alt_text(f"QR code for {hall.watch}")
    await code.evaluate("(image) => image.decode()")


async def test_it_states_no_more_than_is_known(hall, open_page):
    file = barring()
    file["games"][0] |= {"board": None, "colours": False}
    hall.add(file)
    page = await open_page(hall.display, TV)
    await expect(page.locator(".award", has_text="Player 5")).to_contain_text(
        "barring a double forfeit or split result"
    )
    await expect(page.locator(".game bdi")).to_have_text(["Player 1", "Player 2"])
    await expect(page.locator(".game .board")).to_have_text("")
    await expect(page.locator(".piece")).to_have_count(0)


async def test_a_clinched_trophy_shows_while_its_winners_cash_is_pending(hall, open_page):
    prizes = [
        {"name": "Place", "trophies": ["Cup"]},
        {"name": "Plus", "on_scores": ["5"], "cash": ["40"]},
    ]
    hall.add(three_games(prizes=prizes))
    page = await open_page(hall.display, TV)
    award = page.locator(".award")
    await expect(award).to_have_text(re.compile("Player 1.*Cup.*still pending"))
    await expect(award.locator(".money")).to_have_count(0)


async def test_the_longest_ruling_is_shown_whole_on_one_page(hall, open_page):
    reason = "WHY, WHEN AND HOW GO ON. " * 19 + "The end."
    hall.add(
        three_games(rulings=[{"kind": "assign_cash", "player": 2, "amount": "5", "reason": reason}])
    )
    page = await open_page(hall.display, TV)
    ruling = page.locator(".notes li", has_text="The end.")
    await expect(ruling).to_be_attached()
    for width, height in (TV, reversed(TV), (1024, 768)):
        await page.set_viewport_size({"width": width, "height": height})
        await page.wait_for_function(
            """(note) => {
                const [whole, ...rest] = note.getClientRects();
                const frame = note.closest(".window").getBoundingClientRect();
                return !rest.length && whole.bottom <= Math.min(frame.bottom + 1, innerHeight);
            }""",
            arg=await ruling.element_handle(),
        )
        assert await names_on_screen(page, ".awards") == players(2)


async def test_a_long_section_name_keeps_its_last_word(hall, open_page):
    section = hall.add(three_games())
    page = await open_page(hall.display, TV)
    for event in ("Winter Memorial", "Winter Memorial Championships Under 1600"):
        name = f"Simulated {event} Reserve"
        hall.change(section, name=name)
        await expect(page.locator("h1")).to_have_text(name)
        await page.evaluate("document.fonts.ready")
        for width, height in (TV, reversed(TV)):
            await page.set_viewport_size({"width": width, "height": height})
            assert await page.locator("h1").evaluate(
                """(heading) => {
                    const text = new Range();
                    text.selectNodeContents(heading);
                    const end = [...text.getClientRects()].at(-1);
                    const frame = heading.getBoundingClientRect();
                    return end.right <= frame.right + 1 && end.top + end.height / 2 < frame.bottom;
                }"""
            ), (name, width)


async def test_the_controls_cover_no_words(hall, open_page):
    hall.add(three_games())
    hall.add(three_games(name="Reserve"))
    page = await open_page(hall.display, TV)
    await expect(page.get_by_role("button", name="Next section")).to_be_attached()
    for width, height in ((1920, 1080), (1080, 1920)):
        await page.set_viewport_size({"width": width, "height": height})
        covered = await page.evaluate(
            """() => {
                const box = document.querySelector(".remote").getBoundingClientRect();
                const under = ({ left, right, top, bottom }) =>
                    left < box.right && right > box.left && top < box.bottom && bottom > box.top;
                return [...document.querySelectorAll("h1, figcaption > *, .banner, .link-state")]
                    .filter((each) => under(each.getBoundingClientRect()))
                    .map((each) => each.textContent);
            }"""
        )
        assert covered == []
