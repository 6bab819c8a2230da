"""The `clinchboard` command."""

import argparse
import importlib
import io
import pkgutil
import sys
from collections.abc import Sequence
from importlib.metadata import version

from clinch import InputError


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command. Bad input gives status 2 and one line on standard error."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Redirected on Windows it is in a code page, which lacks letters that names have.
        sys.stdout.reconfigure(errors="backslashreplace")
    arguments = _parser().parse_args(argv)
    try:
        return int(arguments.run(arguments) or 0)
    except InputError as error:
        print(f"clinchboard: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="clinchboard", description="A live prize service for chess tournaments."
    )
    parser.add_argument("--version", action="version", version=version("clinchboard"))
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    # Every public module of this package is a command, and adds itself with `register`.
    for module in pkgutil.iter_modules(__path__):
        if not module.name.startswith("_"):
            importlib.import_module(f"{__name__}.{module.name}").register(commands)
    return parser
