"""Each viewer's socket takes one of the process's open files."""

import sys
from contextlib import suppress

_WANTED_FILES = 65_536
# macOS calls its hard limit infinite, yet may refuse anything above this.
_MODEST_FILES = 10_240


def raise_open_files() -> int:
    """Raises the limit on open files as far as the system allows, and returns it."""
    if sys.platform == "win32":
        return _WANTED_FILES
    import resource

    soft, hard = (
        _WANTED_FILES if limit == resource.RLIM_INFINITY else limit
        for limit in resource.getrlimit(resource.RLIMIT_NOFILE)
    )
    for wanted in (min(hard, _WANTED_FILES), _MODEST_FILES):
        if wanted > soft:
            with suppress(ValueError, OSError):
                ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, ceiling))
                return wanted
    return soft
