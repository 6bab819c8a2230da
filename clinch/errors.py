"""The one error that bad input raises."""


class InputError(ValueError):
    """Input that cannot be used. Its text names the place, then the cause.

    `place` is for programs. Where it would mean nothing to a person, `shown` stands for it in the
    text.
    """

    def __init__(self, cause: str, place: str = "", *, shown: str | None = None) -> None:
        # Both go to the base class so that the error survives a trip between processes.
        super().__init__(cause, place)
        self.cause = cause
        self.place = place
        self._shown = place if shown is None else shown

    def __str__(self) -> str:
        return _joined(self._shown, self.cause)

    def within(self, place: str) -> "InputError":
        """The same error, with an outer place (a file's name, say) put in front."""
        return InputError(self.cause, _joined(place, self.place), shown=_joined(place, self._shown))


def _joined(*parts: str) -> str:
    return ": ".join(filter(None, parts))
