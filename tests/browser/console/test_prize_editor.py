import json

from playwright.async_api import expect

from clinch import PrizeSetup
from clinch.section import PrizeList
from clinch.section.setup import BasedOn, Rules
from tests.browser.chromium import in_browser
from tests.browser.console.desk import (
    button,
    dialog,
    field,
    fill,
    open_tab,
    save_prizes,
    stored,
    submit,
    upload,
)
from tests.browser.hall import three_games

pytestmark = in_browser

EVERYTHING = {
    "prizes": [
        {
            "name": "Place",
            "cash": ["50", "0", "30"],
            "percent_of": "900",
            "trophies": [None, "Cup"],
        },
        {
            "name": "Band",
            "min_rating": 0,
            "max_rating": 1799,
            "unrated": "also",
            "cash": ["60.50"],
            "ties": "lowest_rated",
        },
        {
            "name": "Young",
            "min_age": 6,
            "max_age": 12,
            "trophies": ["A", "B"],
            "priorities": [0, 2],
            "ties_too": "C",
        },
        {"name": "School", "min_grade": 0, "max_grade": 3, "tag": "club", "stacks": True},
        {"name": "Plus score", "on_scores": ["4.5", "4"], "cash": ["20", "0"]},
        {"name": "Upset", "upset": "sum", "cash": ["15"]},
        {"name": "Best game", "special": True, "trophies": ["Book"]},
        {"name": "Medals", "everyone": "Medal", "min_score": "0", "max_score": "3.5"},
    ],
    "rules": {
        "ties": "rank",
        "playoff": {"players": "all", "perfect_only": True},
        "bonus_on_tie": True,
        "least_share": "20",
        "age_on": "2026-01-01",
        "rounding": "down_whole",
        "odd_units": "tiebreak",
        "excess": "tie_only",
        "unrated_limit": "0",
        "clear_winner_bonus": "25",
        "include_withdrawn": True,
        "based_on": {
            "goal": "60",
            "entries": "36.5",
            "guaranteed_percent": "55",
            "guaranteed_places": 1,
            "class_only": True,
            "raised": True,
            "event_fund": "5000",
            "reentry_weight": "0.5",
        },
        "advertised_fund": "1000",
        "tiebreaks": ["kashdan", "solkoff"],
        "fide_edition": 2024,
        "trophy_order": "first_prizes_first",
        "mark_skipped": True,
        "clinch_limit": 12,
        "chances": "even",
        "outside_fund": True,
    },
}


def setup_of(file):
    return PrizeSetup.parse({key: file[key] for key in ("prizes", "rules") if key in file})


def card(page, name):
    return page.get_by_role("region", name=name, exact=True)


async def unfold(page):
    await expect(page.locator("main details").first).to_be_attached()
    await page.locator("main details").evaluate_all("all => all.forEach((x) => (x.open = true))")


async def test_every_option_survives_being_opened_and_saved(hall, console):
    assert {key for each in EVERYTHING["prizes"] for key in each} == set(PrizeList.model_fields)
    assert set(EVERYTHING["rules"]) == set(Rules.model_fields)
    assert {*EVERYTHING["rules"]["based_on"], "percent"} == set(BasedOn.model_fields)

    section = hall.add(three_games(**EVERYTHING))
    page = await console("prizes", section)
    await field(page, "Upset 1st cash").fill("16")
    await save_prizes(page)
    assert stored(hall, section)["prizes"][5]["cash"] == ["16"]
    await field(page, "Upset 1st cash").fill("15")
    await save_prizes(page)
    assert setup_of(stored(hall, section)) == setup_of(EVERYTHING)


async def test_options_can_be_set_from_nothing(hall, console):
    section = hall.add(three_games(prizes=[]))
    page = await console("prizes", section, failing_requests=True)
    await button(page, "Typing the amounts").click()
    await field(page, "Place 1st cash").fill("1,200-600-300")
    await button(page, "Add prize lists").click()
    for name in ("Class B", "Master", "Grade K", "Plus score"):
        await button(dialog(page), name).click()
    await submit(page, "Add 6 lists", {"Under rating": "1750", "Grades": "k-3"})

    await unfold(page)
    await fill(card(page, "Master"), {"Rating from": "0", "Rating up to": "0"})
    await expect(card(page, "Master")).to_contain_text("Unrated · 0 players")
    await fill(
        page,
        {
            "Number the priorities myself": True,
            "Class B 1st trophy": "Medal",
            "Class B 1st priority": "3",
            "Plus score 5th score": "2½",
            "Plus score 1st cash": "10",
            "Tied players' cash": "rank",
            "The fund is": "percent",
            "Percentage paid": "50",
            "Use the usual US Chess order": False,
            "Add a tiebreak": "median",
        },
    )
    await fill(page, {"Add a tiebreak": "most_blacks"})
    await button(page, "Move Most Blacks up").click()
    await button(card(page, "U1750"), "Split a fund…").click()
    await field(dialog(page), "Fund").fill("777")
    await expect(dialog(page).locator("dd")).to_have_text(["389", "233", "155", "777"])
    await submit(page, "Use these amounts")
    await expect(card(page, "Place").locator("td.figure")).to_have_text(["600", "300", "150", ""])
    await save_prizes(page)

    band = {"min_rating": 1600, "max_rating": 1799}
    assert setup_of(stored(hall, section)) == setup_of(
        {
            "prizes": [
                {"name": "Place", "cash": [1200, 600, 300]},
                {"name": "Master", "unrated": "only"},
                {"name": "Class B", **band, "trophies": ["Medal"], "priorities": [3]},
                {"name": "Grade K", "min_grade": 0, "max_grade": 0},
                {"name": "Plus score", "on_scores": [5, 4.5, 4, 3.5, 2.5], "cash": [10] + [0] * 4},
                {"name": "U1750", "max_rating": 1749, "cash": [389, 233, 155]},
                {"name": "Grades K-3", "min_grade": 0, "max_grade": 3},
            ],
            "rules": {
                "ties": "rank",
                "based_on": {"percent": 50},
                "tiebreaks": ["most_blacks", "median"],
            },
        }
    )


async def test_playoffs_medals_and_tie_rules_are_out_of_the_way_until_wanted(hall, console):
    section = hall.add(three_games())
    page = await console("prizes", section, failing_requests=True)
    await expect(field(page, "Place 1st cash")).to_be_visible()
    await expect(page.locator(".columns :is(select, [data-field]):visible")).to_have_count(2)

    for name in ("Ribbons", "Junior", "Medals"):
        await button(page, "Add prize lists").click()
        await button(dialog(page), name).click()
        await submit(page, "Add the list")
    await expect(field(card(page, "Medals"), "Score from")).to_have_value("3")
    await unfold(page)
    await fill(
        page,
        {
            "Place 1st trophy": "Cup",
            "Award for all tied with the last trophy": "Plaque",
            "Playoff for first place": "2",
            "Only on a perfect score": True,
            "Least share": "10",
            "Ages count on": "2026-01-01",
        },
    )
    await fill(card(page, "U1800"), {"Ties for this list's cash": "hort"})
    await expect(card(page, "U1800")).to_contain_text("U1800 is not open to all")
    await fill(card(page, "U1800"), {"Ties for this list's cash": "lowest_rated"})
    await expect(card(page, "U1800")).to_contain_text("the cash goes whole, to the lowest rated")
    await save_prizes(page)

    place, under = three_games()["prizes"]
    assert setup_of(stored(hall, section)) == setup_of(
        {
            "prizes": [
                place | {"trophies": ["Cup"], "ties_too": "Plaque"},
                under | {"ties": "lowest_rated"},
                {"name": "Junior", "max_age": 17},
                {"name": "Medals", "everyone": "Medal", "min_score": 3},
                {"name": "Ribbons", "everyone": "Ribbon"},
            ],
            "rules": {"playoff": {"perfect_only": True}, "least_share": 10, "age_on": "2026-01-01"},
        }
    )


async def test_errors_and_warnings_stand_by_their_field_and_a_draft_is_kept(hall, console):
    section = hall.add(three_games())
    page = await console("prizes", section, failing_requests=True)
    await field(page, "Place 2nd cash").fill("2000")
    await expect(card(page, "Place")).to_contain_text("2nd pays more than 1st")

    await field(page, "U1800 1st cash").fill("-5")
    await expect(field(page, "U1800 1st cash")).to_have_attribute("aria-invalid", "true")
    await expect(card(page, "U1800")).to_contain_text("-5 is negative")
    await button(page, "Save prizes").click()
    await expect(page.get_by_text("Cannot be saved yet.")).to_be_visible()
    assert setup_of(stored(hall, section)) == setup_of(three_games())

    await open_tab(page, "Players")
    await open_tab(page, "Prizes")
    await expect(field(page, "Place 2nd cash")).to_have_value("2000")
    await button(page, "Discard").click()
    await expect(field(page, "Place 2nd cash")).to_have_value("125")


async def test_it_asks_before_saving_over_another_directors_prizes(hall, console):
    section = hall.add(three_games())
    page = await console("prizes", section, failing_requests=True)
    await field(page, "Place 2nd cash").fill("130")
    hall.send("PUT", f"/sections/{section}/prizes", prizes=[{"name": "Theirs", "cash": ["1"]}])
    await button(page, "Save prizes").click()
    await expect(button(page, "Save over theirs")).to_be_visible()
    assert stored(hall, section)["prizes"][0]["name"] == "Theirs"

    await button(page, "Save over theirs").click()
    await expect(page.get_by_text("The prizes are saved.")).to_be_visible()
    assert stored(hall, section)["prizes"][0]["cash"] == ["1500", "130"]


async def test_a_set_up_is_kept_loaded_elsewhere_and_cleared(hall, console):
    first, second = hall.add(three_games()), hall.add(three_games(name="Reserve", prizes=[]))
    page = await console("prizes", first)
    await button(page, "Saved set-ups").click()
    await submit(page, "Keep it", {"Keep this set-up under the name": "Club night"})

    await page.get_by_role("link", name="Reserve").click()
    await button(page, "A saved set-up").click()
    await submit(page, "Load Club night")
    await save_prizes(page)
    assert setup_of(stored(hall, second)) == setup_of(three_games())

    await button(page, "Clear the amounts").click()
    await save_prizes(page)
    assert setup_of(stored(hall, second)) == setup_of(three_games()).cleared()


async def test_a_file_is_loaded_totalled_with_its_bonus_and_its_trophies_numbered(hall, console):
    section = hall.add(three_games(prizes=[]))
    page = await console("prizes", section, failing_requests=True)
    lists = [
        {"name": "U1800", "max_rating": 1799, "trophies": ["Medal"]},
        {"name": "Place", "cash": ["100"], "trophies": ["Cup", "Plate"]},
    ]
    await button(page, "A saved set-up").click()
    await dialog(page).get_by_text("Load a file").click()
    for text, cause in (("Place 100", "not a prize set-up"), ('{"prizes": [{}]}', "name")):
        await upload(page, {"prizes.json": text})
        await expect(dialog(page).locator(".field-error")).to_contain_text(cause)
    setup = {"prizes": lists, "rules": {"clear_winner_bonus": "25"}}
    await upload(page, {"prizes.json": json.dumps(setup)})
    await expect(page.locator(".save-bar")).to_contain_text("Total 125 with the bonus of 25")

    await unfold(page)
    await field(page, "Number the priorities myself").check()
    await button(page, "Number them in the order above").click()
    await save_prizes(page)
    assert [each["priorities"] for each in stored(hall, section)["prizes"]] == [[3], [1, 2]]


async def test_an_amount_typed_back_before_the_save_is_read_again_is_a_change(hall, console):
    section = hall.add(three_games())
    page = await console("prizes", section)
    await field(page, "U1800 1st cash").fill("70")
    await page.route(f"**/api/sections/{section}", lambda unanswered: None)
    await save_prizes(page)
    await field(page, "U1800 1st cash").fill("60")
    await expect(page.locator(".save-bar")).to_contain_text("Not saved yet")
    await page.unroute_all()
    await save_prizes(page)
    assert stored(hall, section)["prizes"][1]["cash"] == ["60"]
