"""Temporary folders that do not pile up when their processes are killed."""

import os
import shutil
import tempfile
from pathlib import Path

import psutil


def scratch_folder(purpose: str) -> tempfile.TemporaryDirectory[str]:
    """Its name holds this process's id. Those of processes that have ended are removed first."""
    for left in Path(tempfile.gettempdir()).glob("clinchboard-*-pid*-*"):
        owner = left.name.split("-")[2].removeprefix("pid")
        if owner.isdecimal() and not psutil.pid_exists(int(owner)):
            shutil.rmtree(left, ignore_errors=True)
    return tempfile.TemporaryDirectory(prefix=f"clinchboard-{purpose}-pid{os.getpid()}-")
