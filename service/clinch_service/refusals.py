"""Why a request is turned down. A refused write changes nothing."""

from typing import Any

_STATUS = {
    "sign_in": 401,
    "forbidden": 403,
    "not_found": 404,
    "too_slow": 408,
    "too_large": 413,
    "invalid": 422,
    "key_reused": 422,
    "too_many": 429,
    "unavailable": 503,
}
_CONFLICT = 409


class Refusal(Exception):
    """A stable `code` for programs, a sentence for people, and any facts that help to recover."""

    def __init__(self, code: str, detail: str, **facts: Any) -> None:
        super().__init__(code, detail)
        self.code = code
        self.detail = detail
        self.facts = facts

    def __str__(self) -> str:
        return self.detail

    @property
    def status(self) -> int:
        return _STATUS.get(self.code, _CONFLICT)


def not_found(what: str) -> Refusal:
    return Refusal("not_found", f"There is no {what}.")
