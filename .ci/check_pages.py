"""Check the pages: Deno's lint, names and imports, old browsers, and Prettier's formatting."""

import argparse
import os
import re
import subprocess
import sys
from pathlib import Path

from deno import find_deno_bin

ROOT = Path(__file__).resolve().parent.parent
CONFIG = f"--config={ROOT / 'dashboards/deno.json'}"
# `deno fmt` would mangle the html`` templates. Prettier has no dependencies, so this pins it whole.
PRETTIER = "npm:prettier@3.10.3"
COMPATIBILITY = ROOT / ".ci/compatibility.js"

# The scripts have no annotations, so what TypeScript guesses of their types is left unsaid.
FAULTS = {
    "an undefined name": (2304, 2552, 2580, 2581, 2582, 2591, 2592, 2593, 2662, 2663, 18004),
    "a name used before it is defined": (2448, 2449),
    "a file that does not exist": (2306, 2307, 2792, 2882),
    "an export that does not exist": (1192, 2305, 2459, 2460, 2613, 2614, 2724),
}
_COMPLAINT = re.compile(r"^TS(\d+) .*?^ +at \S+$", re.MULTILINE | re.DOTALL)
_OF_A_WHOLE_MODULE = "does not exist on type 'typeof import("


def deno(*arguments: object) -> tuple[int, str]:
    done = subprocess.run(
        [find_deno_bin(), *map(str, arguments)],
        env={**os.environ, "NO_COLOR": "1", "DENO_NO_UPDATE_CHECK": "1"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
    return done.returncode, done.stdout


def lint(scripts: list[Path]) -> list[str]:
    failed, said = deno("lint", CONFIG, *scripts)
    return [said] if failed else []


def names_and_imports(scripts: list[Path]) -> list[str]:
    failed, said = deno("check", CONFIG, *scripts)
    complaints = list(_COMPLAINT.finditer(said))
    if failed and not complaints:
        return [said]
    codes = {code for each in FAULTS.values() for code in each}
    return [
        each[0]
        for each in complaints
        if (int(each[1]) in codes or _OF_A_WHOLE_MODULE in each[0]) and "/vendor/" not in each[0]
    ]


def compatibility(files: list[Path]) -> list[str]:
    code = [file.resolve() for file in files if file.suffix != ".html"]
    failed, said = deno("run", "--quiet", CONFIG, "--allow-read", COMPATIBILITY, *code)
    return [said] if failed else []


def formatting(files: list[Path], *, write: bool) -> list[str]:
    allowed = ["--allow-read", "--allow-env", "--allow-sys", *["--allow-write"] * write]
    options = ["--config", ROOT / ".prettierrc", "--write" if write else "--check"]
    failed, said = deno("run", "--quiet", CONFIG, *allowed, PRETTIER, *options, *files)
    return [f"{said}`./run format` formats the pages."] if failed else []


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, default=[ROOT / "dashboards"])
    parser.add_argument("--write", action="store_true", help="format them first")
    arguments = parser.parse_args()
    served = [
        file
        for path in arguments.paths
        for file in (sorted(path.rglob("*")) if path.is_dir() else [path])
        if file.suffix in (".js", ".css", ".html")
    ]
    files = [file for file in served if "vendor" not in file.parts]
    if not files:
        parser.error("there are no scripts, styles or pages there")
    faults = formatting(files, write=arguments.write) + compatibility(served)
    if scripts := [file for file in files if file.suffix == ".js"]:
        faults += lint(scripts) + names_and_imports(scripts)
    print("\n\n".join(faults) or f"The pages' {len(files)} files passed.")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
