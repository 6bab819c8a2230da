"""A pytest plugin that fits the storage tests to Windows, which has no fork and no SIGTERM."""

import signal
import subprocess
import sys

import pytest

from tests.service.running import Running

# Beside those that need PostgreSQL.
_LINUX_ONLY = {
    "test_a_full_disk_refuses_writes_and_still_shows_reports": "limits a process's file size",
    "test_a_lost_file_is_written_out_again_whole": "deletes an open file",
    "test_a_lost_file_is_written_out_at_shutdown": "deletes an open file",
    "test_a_folder_that_is_gone_is_not_made_again": "deletes an open file",
}


class _Service(subprocess.Popen):
    def terminate(self):
        self.send_signal(signal.CTRL_BREAK_EVENT)


def _launch(running, arguments, env):
    code = f"{running.prelude}\nimport runpy; runpy.run_module('clinch_service', None, '__main__')"
    return _Service(
        [sys.executable, "-c", code, *arguments],
        env=env,
        stdout=subprocess.PIPE,
        stderr=running._errors,
        text=True,
        creationflags=subprocess.CREATE_NEW_PROCESS_GROUP,
    )


def pytest_configure():
    Running.launch = _launch


def _needs_linux(item):
    parameters = item.callspec.params.values() if hasattr(item, "callspec") else ()
    on_postgresql = any(each == "postgresql" for each in (*item.fixturenames, *parameters))
    return on_postgresql or getattr(item, "originalname", None) in _LINUX_ONLY


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    config.hook.pytest_deselected(items=[item for item in items if _needs_linux(item)])
    items[:] = [item for item in items if not _needs_linux(item)]
