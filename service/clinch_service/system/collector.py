"""Python's garbage collector, which by default runs far too often for this work."""

import gc


def calm_the_collector() -> None:
    """What exists by now is never looked at again, so it is worth calling again after imports.

    An import, a calculation or a broadcast makes many objects, which would set off collections
    midway. As those become rare, each looks further back, so that closed sockets do not pile up.
    """
    gc.freeze()
    gc.set_threshold(50_000, 1, 1)
