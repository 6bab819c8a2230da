"""The option of the commands that use the database."""

import argparse


def add_database_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--db",
        default="clinchboard.db",
        metavar="URL",
        help="a SQLite file, sqlite:///FILE or postgresql://... (default: %(default)s)",
    )
