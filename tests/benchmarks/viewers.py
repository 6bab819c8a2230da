"""From a result to a whole hall of screens, beside the websockets library's bare broadcast()."""

import time
from statistics import median

from tabulate import tabulate

from tests.benchmarks.crowd import Crowd, bare_server, service
from tests.outcomes.events import simulated
from tests.service.running import answer

ROUNDS = 15
STALLED = 100
UNREAD_BYTES = 400_000
CALCULATIONS = "calculation_seconds_count"


def deliver(running, crowd, board):
    """Seconds to the last viewer from the finished report and from result entry; the message."""
    entered = time.monotonic()
    heard, message = crowd.hear(board.enter())
    return heard - running.ready_at(), heard - entered, message


def fan_out(section, size):
    """One crowd after the other, as a process may not have enough open files for both."""
    with service() as running:
        path, (board,) = running.tournament([section])
        board.enter()
        before = running.memory()
        with Crowd(running.port, path, size) as crowd:
            crowd.hear(board.mark())
            rounds = [deliver(running, crowd, board) for _ in range(ROUNDS)]
            each = (running.memory() - before) / size
    ours, whole, messages = zip(*rounds, strict=True)
    with bare_server() as bare, Crowd(bare.port, "/", size) as plain:
        plain.hear(b"hello")
        baseline = []
        for message in messages:
            bare.pipe.send(message.decode())
            baseline.append(plain.hear(message[:10])[0] - bare.ready_at())
    ours, baseline, whole = map(median, (ours, baseline, whole))
    times = [1000 * seconds for seconds in (ours, baseline, whole)]
    return [size, len(message), *times[:2], ours / baseline, times[2], each / 1024]


def stalled_viewers(section, attentive=200):
    def typical():
        with Crowd(running.port, path, attentive) as crowd:
            crowd.hear(board.mark())
            return 1000 * median(deliver(running, crowd, board)[0] for _ in range(ROUNDS))

    def send_unread(size):
        # A setting makes a new version with no calculation, which fills the buffers soonest.
        for minutes in range(1, UNREAD_BYTES // size + 1):
            answer(running.api.patch(section_path, json={"auto_lock_minutes": minutes}))
            running.ready_at()
        return (running.memory() - before) / STALLED / 1024

    # With pings, the service would cut off these viewers before they had been measured.
    with service(ws_ping_interval=None) as running:
        path, (board,) = running.tournament([section])
        section_path = f"/api/sections/{board.id}"
        alone = typical()
        with Crowd(running.port, path, STALLED) as stalled:
            size = len(stalled.hear(board.mark())[1])
            before = running.memory()
            held = [send_unread(size) for _ in range(2)]
            beside = typical()
            # This fails unless every one of them is still connected.
            stalled.hear(board.enter())
            heard = max(each.heard for each in stalled.viewers)
    sent = 2 * (UNREAD_BYTES // size)
    assert heard < sent, "their buffers never filled, so nothing was measured"
    print(f"\n{attentive} viewers: {alone:.1f} ms alone, {beside:.1f} ms beside {STALLED} stalled")
    print(f"Each of those held {held[0]:.0f} KiB more after {UNREAD_BYTES // 1000} KB unread,")
    print(f"and {held[1]:.0f} KiB after twice that")
    print(f"When they read again, they skipped to the newest after {heard} of those {sent}")


def reconnection(running, section, size=2000):
    tournament_path, (board,) = running.tournament([section])
    _, (other,) = running.tournament([simulated("club-10", 1)])
    rows = []
    for kind, path in (
        ("tournament", tournament_path),
        ("section", f"/api/sections/{board.id}/live"),
    ):
        with Crowd(running.port, path, size) as crowd:
            crowd.hear(board.mark())
            calculated, began = running.metric(CALCULATIONS), time.monotonic()
            crowd.leave(size)
            crowd.join(size)
            asked = time.monotonic()
            running.api.get(f"/api/sections/{other.id}/boards").raise_for_status()
            staff = time.monotonic() - asked
            back = crowd.hear(board.mark())[0] - began
            rows.append([kind, back, running.metric(CALCULATIONS) - calculated, staff])
    headers = [
        f"{size:,} reconnect to a",
        "all back, s",
        "calculations",
        "a clerk's boards meanwhile, s",
    ]
    print(f"\n{tabulate(rows, headers, floatfmt='.2f')}")


def main() -> None:
    section = simulated("big-open-10", 1)
    headers = ["viewers", "bytes", "report to last, ms", "broadcast(), ms", "ratio"]
    headers += ["entry to last, ms", "KiB each"]
    print(
        tabulate([fan_out(section, size) for size in (2000, 5000, 10_000)], headers, floatfmt=".1f")
    )
    stalled_viewers(section)
    with service() as running:
        reconnection(running, section)
