import os

import pytest

from clinch_service.system.collector import calm_the_collector
from tests.needs import SHARED, missing


@pytest.fixture(scope="session")
def shared():
    """The folder of other people's files, which is kept beside the project and not in it."""
    if not SHARED.is_dir():
        missing("needs the folder ../shared, with real files and worked cases")
    return SHARED


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, as many tests wait on a sweep, a disk or a browser."""
    return min((os.cpu_count() or 1) + 1, 8)


def pytest_configure():
    calm_the_collector()


def pytest_collection_finish():
    calm_the_collector()


def _fail_a_skip_in_ci(report):
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"a skipped test is a failure in CI: {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _fail_a_skip_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _fail_a_skip_in_ci((yield))
