"""A festival that publishes by SFTP on loopback: from a result to a phone, and what is sent."""

import asyncio
import random
import statistics
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from playwright.async_api import expect

from tests.benchmarks.festival import LEFT, SIZES, load
from tests.browser.chromium import PHONE, Visitors, chromium
from tests.outcomes.events import EVENTS, whole_round
from tests.publishing.reading import PATH, publish, reader_of
from tests.publishing.servers import PASSWORD, USER, Link, sftp_server, web_server
from tests.service.running import RunningCold, answer
from tests.service.storage.direct import on


def files_in(space):
    found = {}
    for each in (space / "clinchboard-files" / "data").iterdir():
        with suppress(FileNotFoundError):
            found[each.name] = each.stat().st_size
    return found


async def follow(service, ledgers, space, link, site):
    reader, current = reader_of(space), space / "clinchboard-files" / "current.json"
    print(
        f"{'players':>8}{'to the server s':>18}{'to the page s':>16}{'slowest':>9}"
        f"{'files KB':>10}{'compressed KB':>15}"
    )
    async with chromium() as browser:
        phone = await Visitors(browser).open(site, PHONE)
        for ledger in ledgers:
            await phone.goto(f"{site}/#/{ledger.id}/standings")
            await expect(phone.get_by_text(f"{LEFT} games in play")).to_be_visible()
            rows = []
            for done, game in enumerate(ledger.section.open_games[:-2], 1):
                # Results come at any moment of the page's polling.
                await asyncio.sleep(random.uniform(0.3, 1.8))
                before, sent, entered = files_in(space), link.sent, time.perf_counter()
                version = service.result(ledger.id, game.round, game.board, "1-0")
                await asyncio.to_thread(reader.until, ledger.id, version=version)
                stored = time.perf_counter() - entered
                words = f"{LEFT - done} games in play"
                await phone.wait_for_function(
                    "(x) => document.body.textContent.includes(x)", arg=words
                )
                shown = time.perf_counter() - entered
                new = sum(size for name, size in files_in(space).items() if name not in before)
                rows.append((stored, shown, new + current.stat().st_size, link.sent - sent))
            stored, shown, size, sent = map(statistics.mean, zip(*rows, strict=True))
            print(
                f"{len(ledger.section.players):>8}{stored:>18.2f}{shown:>16.2f}"
                f"{max(row[1] for row in rows):>9.2f}{size / 1000:>10.1f}{sent / 1000:>15.1f}",
                flush=True,
            )


def main(sizes=SIZES):
    rng = random.Random(1)
    sections = [whole_round(EVENTS["big-open"]._replace(players=size), rng) for size in sizes]
    print(f"{len(sizes)} sections, {sum(sizes):,} players; means of {LEFT - 2} results")
    with tempfile.TemporaryDirectory() as folder:
        database, space = Path(folder, "clinchboard.db"), Path(folder, "space")
        space.mkdir()
        _, ledgers = on(database, load, sections)
        with (
            sftp_server(space, []) as (port, key),
            Link(port) as link,
            web_server(space) as site,
            RunningCold(database) as service,
        ):
            started, target = time.perf_counter(), f"sftp://127.0.0.1:{link.port}/"
            publish(service, target, user=USER, password=PASSWORD, host_key=key)
            while (told := answer(service.api.get(PATH)))["state"] == "starting":
                time.sleep(0.1)
            assert told["state"] == "published", told
            print(
                f"The first copy: {time.perf_counter() - started:.1f} s, {link.sent / 1000:,.0f} KB"
            )
            by_size = {len(each.section.players): each for each in ledgers}
            chosen = [by_size[size] for size in sorted(by_size)]
            asyncio.run(follow(service, chosen, space, link, site))
