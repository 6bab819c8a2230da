"""Each way in which this system says that the window has been closed or the user has left."""

import subprocess
import sys

import pytest

# It stands in for the service, and is slow to stop.
PROGRAM = """
import ctypes, os, signal, threading, time
from clinch_service.web.closing import stop_when_closed

def console(event):
    ctypes.WinDLL("kernelbase").CtrlRoutine(ctypes.c_void_p(event))
    os._exit(1)

def window(message, wparam):
    user32, owner, found = ctypes.WinDLL("user32"), ctypes.c_ulong(), 0
    while owner.value != os.getpid():
        found = user32.FindWindowExW(None, found, None, "Clinchboard")
        user32.GetWindowThreadProcessId(found, ctypes.byref(owner))
    assert user32.SendMessageW(found, 0x11, 0, 0), "it stood in the way of logging off"
    user32.SendMessageW(found, 0x16, 0, 0)
    print("called off", flush=True)
    user32.SendMessageW(found, message, wparam, 0)
    os._exit(1)

signals = []
signal.signal(signal.SIGTERM, lambda *_: signals.append("stopped"))
stop_when_closed(lambda: print("hurried", flush=True))
threading.Thread(target=lambda: {event}, daemon=True).start()
while not signals:
    time.sleep(0.01)
time.sleep(0.2)
print(*signals)
"""
ON_WINDOWS = {
    "closed": ("console(2)", []),
    "logged off": ("window(0x16, 1)", ["called off"]),
    "asked to close": ("window(0x10, 0)", ["called off"]),
}
ELSEWHERE = {"hung up": ("os.kill(os.getpid(), signal.SIGHUP)", [])}
EVENTS = ON_WINDOWS if sys.platform == "win32" else ELSEWHERE


@pytest.mark.parametrize(("event", "before"), EVENTS.values(), ids=EVENTS)
def test_the_service_is_stopped_and_is_waited_for(event, before):
    command = [sys.executable, "-c", PROGRAM.format(event=event)]
    ended = subprocess.run(command, capture_output=True, text=True, timeout=30, check=True)
    assert ended.stdout.splitlines() == [*before, "hurried", "stopped"]
