"""What the platform checks share: programs from conda-forge, a screen, and patience."""

import subprocess
import time
from contextlib import contextmanager

from filelock import FileLock

from tests.needs import ROOT

KEPT = ROOT / "build/platforms"
"""Downloads, logs and screenshots."""


def conda_package(name, platform=None):
    """The folder that it is installed in, which is kept for the next run."""
    folder = KEPT / name
    with FileLock(KEPT / f"{name}.lock"):
        if not any(folder.glob(f"conda-meta/{name}-*.json")):
            command = ["micromamba", "create", "--quiet", "--yes", "--prefix", folder, name]
            command += ["--override-channels", "--channel", "conda-forge"]
            subprocess.run(command + (["--platform", platform] if platform else []), check=True)
    return folder


@contextmanager
def virtual_screen():
    """Gives the value for DISPLAY."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1920x1200x24", "-nolisten", "tcp"]
    with subprocess.Popen(
        [*command, "-noreset"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


def screenshot(screen, name, box):
    """Of the screen itself, since WebKit's driver drops columns from its own."""
    area = ",".join(str(box[side]) for side in ("x", "y", "width", "height"))
    command = ["scrot", "--display", screen, "--overwrite", "--autoselect", area]
    subprocess.run([*command, KEPT / f"{name}.png"], check=True)


def until(look, what, seconds=120):
    deadline = time.monotonic() + seconds
    while not (seen := look()):
        assert time.monotonic() < deadline, f"waited {seconds} s for {what}"
        time.sleep(0.2)
    return seen
