"""`clinchboard split`: the fund splitter."""

import argparse
import json
from typing import Any

from clinch import split_fund
from clinch.report.words import ordinal


def register(commands: Any) -> None:
    parser = commands.add_parser("split", help="split a fund by percentages")
    parser.add_argument("fund", metavar="FUND", help="the total, such as 777")
    parser.add_argument("shares", metavar="SHARES", nargs="+", help="such as 50/30/20")
    parser.add_argument("--json", action="store_true", help="print a list of amounts")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    amounts = split_fund(arguments.fund, " ".join(arguments.shares))
    if arguments.json:
        print(json.dumps([str(amount) for amount in amounts]))
        return
    rows = [(ordinal(place), amount) for place, amount in enumerate(amounts, 1)]
    for label, amount in [*rows, ("Total", sum(amounts))]:
        print(f"{label:<6}{amount:>14,}")
