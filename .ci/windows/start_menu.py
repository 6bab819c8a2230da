"""What the Start-menu entry runs: `clinchboard start`, in a window that stays after a failure."""

import sys
import traceback

_INTERRUPTED = 130

if __name__ == "__main__":
    # The first start compiles every module, and the window would be blank meanwhile.
    print("Starting Clinchboard...", flush=True)
    try:
        from clinch_service.cli import main

        status = main(["start"])
    except SystemExit as stop:
        status = stop.code
    except Exception:
        traceback.print_exc()
        status = 1
    if status and status != _INTERRUPTED:
        input("\nClinchboard is not running. Press Enter to close this window.")
    sys.exit(status)
