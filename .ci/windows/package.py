"""Build the Windows installer on Debian: conda-forge's Python, the pinned wheels, and NSIS."""

import argparse
import hashlib
import json
import shutil
import subprocess
import sys
import tempfile
import tomllib
import zipfile
from pathlib import Path, PurePosixPath

import licences

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
PYTHON = "3.13"
UV = [sys.executable, "-m", "uv", "--quiet"]

# Windows 10 has the C runtime and certificates of its own; time zones come as a wheel.
_UNUSED_PACKAGES = {"ca-certificates", "pip", "tk", "tzdata", "ucrt", "vcomp14"}
_UNUSED_LIBRARY = {"__pycache__", "ensurepip", "idlelib", "test", "tkinter", "turtledemo"}
_UNUSED_BINARIES = (
    "_ctypes_test",
    "_test",
    "_tkinter",
    "xx",
    "concrt",
    "msvcp140_",
    "vcamp",
    "vcc",
)


def run(*command: object) -> None:
    subprocess.run([str(each) for each in command], check=True)


def place_of(file: PurePosixPath) -> PurePosixPath | None:
    """Where a conda package's file goes under `runtime`, if it is needed."""
    if file.parts[0] == "Lib":
        return None if _UNUSED_LIBRARY.intersection(file.parts) else file
    if file.name.startswith(_UNUSED_BINARIES):
        return None
    # Beside python.exe, a DLL is found with no PATH and no activation.
    if file.suffix == ".dll" and str(file.parent) in (".", "Library/bin"):
        return PurePosixPath(file.name)
    return file if file.suffix == ".pyd" or str(file) == "python.exe" else None


def add_python(runtime: Path, scratch: Path) -> list[licences.Part]:
    prefix, parts = scratch / "conda", []
    only_conda_forge = ["--override-channels", "--channel", "conda-forge"]
    create = ["micromamba", "create", "--quiet", "--yes", "--platform", "win-64"]
    run(*create, *only_conda_forge, "--prefix", prefix, f"python={PYTHON}")
    for path in sorted(prefix.glob("conda-meta/*.json")):
        record = json.loads(path.read_text("utf-8"))
        places = {file: to for file in record["files"] if (to := place_of(PurePosixPath(file)))}
        if record["name"] in _UNUSED_PACKAGES or not places:
            continue
        for file, place in places.items():
            (runtime / place).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(prefix / file, runtime / place)
        parts.append(licences.of_conda_package(record))
    # With this file Python ignores PYTHONPATH, the registry and any other Python's packages.
    search_path = runtime / f"python{PYTHON.replace('.', '')}._pth"
    search_path.write_text("DLLs\nLib\nLib\\site-packages\n")
    return parts


def add_wheels(site: Path, scratch: Path) -> list[licences.Part]:
    platform = ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON]
    pinned = ["--only-binary", ":all:", "--requirements", ROOT / "requirements.txt"]
    run(*UV, "pip", "install", *platform, *pinned, "--link-mode", "copy", "--target", site)
    run(*UV, "build", "--wheel", ROOT, "--out-dir", scratch)
    with zipfile.ZipFile(next(scratch.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    # The launchers in `bin` name the Python that built them.
    for folder in (site / "bin", site / "Crypto/SelfTest", *site.glob("numpy/**/tests")):
        shutil.rmtree(folder)
    return [licences.of_wheel(each) for each in sorted(site.glob("*.dist-info"))]


def lay_out(folder: Path) -> None:
    """The program as it will be installed."""
    runtime = folder / "runtime"
    with tempfile.TemporaryDirectory() as scratch:
        parts = add_python(runtime, Path(scratch))
        parts += add_wheels(runtime / "Lib/site-packages", Path(scratch))
    shutil.copy(HERE / "start_menu.py", runtime)
    shutil.copy(HERE / "clinchboard.ico", runtime)
    notices = licences.notices([*parts, licences.of_nsis()])
    (folder / "Licences.txt").write_text(notices, "utf-8-sig", newline="\r\n")
    command = '@"%~dp0runtime\\python.exe" -m clinch_service %*\n'
    (folder / "clinchboard.cmd").write_text(command, newline="\r\n")


def fingerprint(folder: Path) -> str:
    digest = hashlib.sha256((HERE / "setup.nsi").read_bytes())
    for file in sorted(filter(Path.is_file, folder.rglob("*"))):
        digest.update(f"{file.relative_to(folder)}\0".encode() + file.read_bytes())
    return digest.hexdigest()


def build() -> Path:
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    installer = ROOT / "dist" / f"clinchboard-{version}-setup.exe"
    packed_from = installer.with_suffix(".contents")
    installer.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        folder, packed = Path(scratch, "program"), Path(scratch, installer.name)
        lay_out(folder)
        contents = fingerprint(folder)
        # Compressing is most of the time that this takes.
        if installer.exists() and packed_from.exists() and packed_from.read_text() == contents:
            return installer
        names = [f"-DVERSION={version}", f"-DPROGRAM={folder}", f"-DOUTPUT={packed}"]
        run("makensis", "-V2", "-WX", *names, HERE / "setup.nsi")
        packed_from.unlink(missing_ok=True)
        shutil.move(packed, installer)
    packed_from.write_text(contents)
    return installer


def main() -> None:
    parser = argparse.ArgumentParser(prog="./run package windows", description=__doc__)
    parser.add_argument(
        "--unpacked", type=Path, metavar="FOLDER", help="only lay the program out, in a new folder"
    )
    folder = parser.parse_args().unpacked
    if folder and folder.exists():
        parser.error(f"{folder} is there already")
    if not shutil.which("micromamba"):
        sys.exit("This needs micromamba on the PATH, to fetch Python for Windows from conda-forge.")
    run(HERE.parent / "apt-install", "nsis")
    if folder:
        lay_out(folder)
    else:
        print(build())


if __name__ == "__main__":
    main()
