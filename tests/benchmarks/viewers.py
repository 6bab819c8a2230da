"""From a result to a whole hall of screens, beside the websockets library's bare broadcast()."""

import time
from statistics import median

from tabulate import tabulate

from tests.benchmarks.crowd import Crowd, bare_server, service
from tests.outcomes.events import simulated

ROUNDS = 15
STALLED = 100
CALCULATIONS = "calculation_seconds_count"


def deliver(running, crowd, board):
    """Seconds to the last viewer from the finished report and from result entry; the message."""
    entered = time.monotonic()
    heard, message = crowd.hear(board.enter())
    return heard - running.ready_at(), heard - entered, message


def fan_out(section, size):
    with service() as running, bare_server() as bare:
        path, (board,) = running.tournament([section])
        board.enter()
        before = running.memory()
        with Crowd(bare.port, "/", size) as plain:
            plain.hear(b"hello")
            with Crowd(running.port, path, size) as crowd:
                crowd.hear(board.mark())
                rounds = []
                for _ in range(ROUNDS):
                    ours, whole, message = deliver(running, crowd, board)
                    bare.pipe.send(message.decode())
                    rounds.append((ours, plain.hear(message[:10])[0] - bare.ready_at(), whole))
                each = (running.memory() - before) / size
    ours, baseline, whole = (median(column) for column in zip(*rounds, strict=True))
    times = [1000 * seconds for seconds in (ours, baseline, whole)]
    return [size, len(message), *times[:2], ours / baseline, times[2], each / 1024]


def stalled_viewers(running, section):
    path, (board,) = running.tournament([section])

    def typical():
        with Crowd(running.port, path, 200) as crowd:
            crowd.hear(board.mark())
            return 1000 * median(deliver(running, crowd, board)[0] for _ in range(ROUNDS))

    with Crowd(running.port, path, STALLED) as stalled:
        size = len(stalled.hear(board.mark())[1])
        before, held = running.memory(), []
        for _ in range(2):
            # A setting makes a new version with no calculation, which fills the buffers soonest.
            for minutes in range(1, 400_000 // size):
                running.api.patch(f"/api/sections/{board.id}", json={"auto_lock_minutes": minutes})
                running.ready_at()
            held.append((running.memory() - before) / STALLED / 1024)
        # The service cuts them off in the end, for not answering its pings.
        left = running.metric('sockets{reader="public"}')
        beside = typical()
    alone = typical()
    print(f"\n200 viewers: {alone:.1f} ms alone, {beside:.1f} ms beside {left} that read nothing")
    print(f"Each of those held {held[0]:.0f} KiB more after 400 KB, {held[1]:.0f} KiB after 800 KB")


def reconnection(running, section):
    tournament_path, (board,) = running.tournament([section])
    _, (other,) = running.tournament([simulated("club-10", 1)])
    rows = []
    for kind, path in (
        ("tournament", tournament_path),
        ("section", f"/api/sections/{board.id}/live"),
    ):
        with Crowd(running.port, path, 2000) as crowd:
            crowd.hear(board.mark())
            calculated, began = running.metric(CALCULATIONS), time.monotonic()
            crowd.leave(2000)
            crowd.join(2000)
            asked = time.monotonic()
            running.api.get(f"/api/sections/{other.id}/boards").raise_for_status()
            staff = time.monotonic() - asked
            back = crowd.hear(board.mark())[0] - began
            rows.append([kind, back, running.metric(CALCULATIONS) - calculated, staff])
    headers = [
        "2,000 reconnect to a",
        "all back, s",
        "calculations",
        "a clerk's boards meanwhile, s",
    ]
    print(f"\n{tabulate(rows, headers, floatfmt='.2f')}")


def main() -> None:
    section = simulated("big-open-10", 1)
    headers = ["viewers", "bytes", "report to last, ms", "broadcast(), ms", "ratio"]
    headers += ["entry to last, ms", "KiB each"]
    print(tabulate([fan_out(section, size) for size in (2000, 5000)], headers, floatfmt=".1f"))
    with service() as running:
        stalled_viewers(running, section)
        reconnection(running, section)
