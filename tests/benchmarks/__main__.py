"""`./run bench [NAME ...]`: run every benchmark, or the named ones."""

import importlib
import os
import platform
import sys
from pathlib import Path

HERE = Path(__file__).parent
KNOWN = sorted(path.stem for path in HERE.glob("[!_]*.py") if "\ndef main(" in path.read_text())

if __name__ == "__main__":
    chosen = sys.argv[1:] or KNOWN
    if unknown := set(chosen) - set(KNOWN):
        sys.exit(f"no benchmark named {', '.join(unknown)}; there are: {', '.join(KNOWN)}")
    print(f"Python {platform.python_version()} on {platform.machine()}, {os.cpu_count()} cores")
    for name in chosen:
        print(f"\n== {name} ==", flush=True)
        importlib.import_module(f"tests.benchmarks.{name}").main()
