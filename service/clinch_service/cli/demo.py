"""`clinchboard demo`"""

import argparse
import signal
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from clinch import InputError
from clinch_service.cli._listening import add_listening_options, print_hall_code
from clinch_service.system.collector import calm_the_collector
from clinch_service.system.scratch import scratch_folder

if TYPE_CHECKING:
    from clinch_service.service import Service


def register(commands: Any) -> None:
    parser = commands.add_parser(
        "demo", help="serve a simulated tournament whose last round plays itself out"
    )
    add_listening_options(parser)
    parser.add_argument(
        "--pace",
        type=float,
        default=1.5,
        metavar="SECONDS",
        help="the time between results (default: %(default)s)",
    )
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    calm_the_collector()
    from clinch_service.demo import play
    from clinch_service.web.server import owner_link, serve

    if not 0.01 <= arguments.pace <= 3600:
        raise InputError("should be between 0.01 and 3600 seconds", "--pace")

    async def begin(service: "Service") -> None:
        tournament = await play.start(service, arguments.pace)
        address = service.settings.address
        print(
            "A simulated tournament is playing its last round. Ctrl-C ends it, and keeps nothing."
        )
        print(f"  Pairing-room display  {address.display(tournament)}")
        print(f"  Spectator page        {address.spectators(tournament)}")
        print(f"  Director's console    {await owner_link(service)}", flush=True)
        print_hall_code(address, arguments.host)

    # Once it has shut down, uvicorn raises the signal again, which would leave the folder behind.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with scratch_folder("demo") as folder:
        database = str(Path(folder, "demo.db"))
        serve(database, arguments.host, arguments.port, begin, public_url=arguments.public_url)
