"""The one error that bad input raises."""


class InputError(ValueError):
    """Input that cannot be used. Its text names the place, then the cause."""

    def __init__(self, cause: str, place: str = "") -> None:
        # Both go to the base class so that the error survives a trip between processes.
        super().__init__(cause, place)
        self.cause = cause
        self.place = place

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}" if self.place else self.cause

    def within(self, place: str) -> "InputError":
        """The same error, with an outer place (a file's name, say) put in front."""
        return InputError(self.cause, f"{place}: {self.place}" if self.place else place)
