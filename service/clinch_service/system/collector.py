"""Python's garbage collector, which by default runs far too often for this work."""

import gc


def calm_the_collector() -> None:
    """For a process that has done its imports.

    A calculation or a broadcast makes many objects, which would set off collections midway. As
    collections become rare, each looks further back, so that closed sockets do not pile up.
    """
    gc.freeze()
    gc.set_threshold(50_000, 1, 1)
