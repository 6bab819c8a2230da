"""A pytest plugin that fits the storage tests to Windows, which cannot fork or send SIGTERM."""

import _winapi
import re
import subprocess
import sys
import uuid

import pytest

from tests.service.running import Running

_SERVE = """
import _winapi, faulthandler, runpy, signal, threading

def stop_when_asked():
    _winapi.WaitForSingleObject(_winapi.CreateEventW(0, True, False, "{name}"), _winapi.INFINITE)
    faulthandler.dump_traceback_later(100)
    signal.raise_signal(signal.SIGTERM)

threading.Thread(target=stop_when_asked, daemon=True).start()
{prelude}
runpy.run_module("clinch_service", run_name="__main__", alter_sys=True)
"""
# What Python prints in a worker that was still starting when its service was killed.
_ORPHAN = re.compile(
    r'^Traceback .*\n  File "<string>".*\n    from multiprocessing.*\n(?:  .*\n)+'
    r"\w+: \[WinError (?:5|6|87)\].*\n",
    re.MULTILINE,
)


class _Service(subprocess.Popen):
    """Raises SIGTERM in itself when asked, so that it stops in order, or else says where it is."""

    def __init__(self, running, arguments, env):
        name = uuid.uuid4().hex
        self._stop = _winapi.CreateEventW(0, True, False, name)
        code = _SERVE.format(name=name, prelude=running.prelude)
        command = [sys.executable, "-c", code, *arguments]
        super().__init__(
            command, env=env, stdout=subprocess.PIPE, stderr=running._errors, text=True
        )

    def terminate(self):
        _winapi.SetEvent(self._stop)

    def wait(self, timeout=None):
        """It waits for workers that are still starting, which under Wine is slow."""
        return super().wait(timeout and 4 * timeout)


def pytest_configure():
    # Wine 8 aborts in this, and shutil does without it.
    del _winapi.CopyFile2
    Running.launch = lambda running, arguments, env: _Service(running, arguments, env)
    written = Running.errors.fget
    Running.errors = property(lambda running: _ORPHAN.sub("", written(running)))


def _needs_postgresql(item):
    parameters = item.callspec.params.values() if hasattr(item, "callspec") else ()
    return any(each == "postgresql" for each in (*item.fixturenames, *parameters))


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    config.hook.pytest_deselected(items=[item for item in items if _needs_postgresql(item)])
    items[:] = [item for item in items if not _needs_postgresql(item)]
