"""Runs pytest with the installer's own Python and its copy of the program: give it the paths."""

import subprocess
import sys

from tests.needs import ROOT
from tests.platforms.wine import PACKAGE, windows

_TEST_TOOLS = ["gacrux", "httpx", "jsonschema-rs", "pytest", "pytest-asyncio", "pytest-timeout"]


def add_test_tools(wine, runtime):
    (search_path,) = runtime.glob("python*._pth")
    version = search_path.stem.replace("python3", "3.")
    install = [sys.executable, "-m", "uv", "--quiet", "pip", "install", *_TEST_TOOLS]
    install += ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", version]
    install += ["--constraints", ROOT / "requirements-dev.txt", "--target", runtime / "tools"]
    subprocess.run(install, check=True)
    # Last, so that the packaged `clinch` is the one that is tested.
    search_path.write_text(f"{search_path.read_text()}tools\n{wine.path(ROOT)}\n", "utf-8")


def main(arguments):
    # Wine must end first, as its own programs inherit the pipe and may outlast the tests.
    with subprocess.Popen("cat", stdin=subprocess.PIPE) as pipe, windows() as wine:
        program = wine.drive / "Clinchboard"
        subprocess.run([*PACKAGE, "--unpacked", program], check=True)
        add_test_tools(wine, program / "runtime")
        pytest = ["-m", "pytest", "-o", "pythonpath=", "-p", "no:cacheprovider"]
        pytest += ["-p", "tests.platforms.on_windows", "--timeout", "900", *arguments]
        return wine.run(program / "runtime/python.exe", *pytest, output=pipe.stdin, cwd=ROOT)[0]


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
