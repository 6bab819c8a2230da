"""Stops the service in good order when its window is closed or its user logs off."""

import signal
import sys
import threading
import time
from collections.abc import Callable
from functools import cache
from typing import Any

_hurry: Callable[[], None]


def stop_when_closed(hurry: Callable[[], None]) -> None:
    """As SIGTERM does, but `hurry` is called first: Windows ends the process 5 s later."""
    global _hurry
    _hurry = hurry
    _listen()


def _stop(*_: object) -> None:
    _hurry()
    signal.raise_signal(signal.SIGTERM)


if sys.platform != "win32":

    def _listen() -> None:
        # Under nohup it is ignored, and the service is meant to outlast its terminal.
        if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
            signal.signal(signal.SIGHUP, _stop)

else:
    import ctypes
    from ctypes.wintypes import BOOL, DWORD, HWND, LPARAM, LPCWSTR, LPVOID, MSG, UINT, WPARAM

    _CTRL_CLOSE_EVENT = 2
    _WM_CLOSE, _WM_ENDSESSION = 0x10, 0x16
    _GWLP_WNDPROC = -4
    _WindowProcedure = ctypes.WINFUNCTYPE(LPARAM, HWND, UINT, WPARAM, LPARAM)
    _user32: Any = ctypes.WinDLL("user32")
    _user32.CreateWindowExW.argtypes = [DWORD, LPCWSTR, LPCWSTR, *[DWORD] * 5, *[LPVOID] * 4]
    _user32.CreateWindowExW.restype = HWND
    _user32.DefWindowProcW.argtypes = [HWND, UINT, WPARAM, LPARAM]
    _user32.DefWindowProcW.restype = LPARAM
    _user32.SetWindowLongPtrW.argtypes = [HWND, ctypes.c_int, _WindowProcedure]

    @cache
    def _listen() -> None:
        ctypes.WinDLL("kernel32").SetConsoleCtrlHandler(_on_console_event, True)
        threading.Thread(target=_keep_a_hidden_window, daemon=True).start()

    def _keep_a_hidden_window() -> None:
        """Once user32 is loaded, as Python loads it, only windows hear of a log-off or shutdown."""
        window = _user32.CreateWindowExW(0, "STATIC", "Clinchboard", *[0] * 9)
        _user32.SetWindowLongPtrW(window, _GWLP_WNDPROC, _on_window_message)
        message = ctypes.byref(MSG())
        while _user32.GetMessageW(message, None, 0, 0) > 0:
            _user32.DispatchMessageW(message)

    def _stop_and_wait() -> None:
        """Windows ends the process as soon as a handler returns."""
        _stop()
        time.sleep(60)

    @ctypes.WINFUNCTYPE(BOOL, DWORD)
    def _on_console_event(event: int) -> bool:
        # The lower ones are Ctrl-C and Ctrl-Break, which Python makes signals of.
        if event >= _CTRL_CLOSE_EVENT:
            _stop_and_wait()
        return False

    @_WindowProcedure
    def _on_window_message(window: int, message: int, wparam: int, lparam: int) -> int:
        # A log-off that has been called off is announced too, with a wparam of 0.
        if message == _WM_CLOSE or (message == _WM_ENDSESSION and wparam):
            _stop_and_wait()
        return int(_user32.DefWindowProcW(window, message, wparam, lparam))
