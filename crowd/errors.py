"""Errors that a user can cause and mend."""


class InputError(ValueError):
    """Bad input. The message names the cause and the fix.

    What a visitor can cause also has a `reason`: the window shows the translated text refusal.<reason>.
    """

    def __init__(self, *args: object, reason: str = "") -> None:
        super().__init__(*args)
        self.reason = reason


class TooManyPeople(InputError):
    """More people were asked for than the floor holds."""

    def __init__(self, asked: int, fit: int) -> None:
        super().__init__(asked, fit, reason="no_floor")
        self.asked = asked
        self.fit = fit

    def __str__(self) -> str:
        return f"{self.asked} people do not fit: there is room for {self.fit}. Use fewer, or more floor."


class NoRoom(InputError):
    """An obstacle would leave somebody nowhere to stand."""

    def __init__(self, *args: object) -> None:
        super().__init__(*args, reason="no_room")
