"""Logs on standard error: one JSON object a line, or plain lines on a terminal."""

import logging
import os
import re
import sys

import structlog

from clinch import InputError

_LEVELS = ("warning", "info")
# Nothing logs a secret on purpose. This is for the error that quotes an address or a header.
_SECRET = re.compile(
    r"(key=|password=|clinchboard[-\d]*=|Bearer )[^\s&;\"'\\]+|(://[^\s:/@]*:)\S+(?=@)"
)


class _WithoutSecrets(structlog.stdlib.ProcessorFormatter):
    def format(self, record: logging.LogRecord) -> str:
        line = _SECRET.sub(r"\1\2[hidden]", super().format(record))
        token = os.environ.get("CLINCHBOARD_TOKEN", "")
        # A very short token would be found inside ordinary words.
        return line.replace(token, "[hidden]") if len(token) >= 8 else line


def configure() -> None:
    """CLINCHBOARD_LOG=info adds a line for each request, sign-in, invitation and revocation."""
    level = os.environ.get("CLINCHBOARD_LOG", "warning").lower()
    if level not in _LEVELS:
        raise InputError(f"should be {' or '.join(_LEVELS)}", "CLINCHBOARD_LOG")
    plain = structlog.dev.ConsoleRenderer(
        colors=False, exception_formatter=structlog.dev.plain_traceback
    )
    handler = logging.StreamHandler()
    handler.setFormatter(
        _WithoutSecrets(
            processors=[
                structlog.processors.TimeStamper("iso"),
                structlog.stdlib.add_log_level,
                structlog.stdlib.add_logger_name,
                structlog.stdlib.ExtraAdder(),
                structlog.processors.format_exc_info,
                structlog.stdlib.ProcessorFormatter.remove_processors_meta,
                plain if sys.stderr.isatty() else structlog.processors.JSONRenderer(),
            ]
        )
    )
    # Libraries stay at warnings: uvicorn's own lines quote whole addresses, keys and all.
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("clinch_service").setLevel(level.upper())
