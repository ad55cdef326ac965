"""Settings, each declared once. Sliders, the command line and the reference all derive from these."""

import difflib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from crowd.errors import InputError

Value = float | str | None
Values = Mapping[str, Any]


@dataclass(frozen=True, kw_only=True)
class Declared:
    name: str
    about: str
    needs: tuple[str, str] | None = None  # another setting's name and value, without which this has no effect

    def applies(self, values: Values) -> bool:
        return self.needs is None or bool(values.get(self.needs[0], self.needs[1]) == self.needs[1])


@dataclass(frozen=True, kw_only=True)
class Number(Declared):
    """A quantity. With a default of None it is absent until set."""

    unit: str = ""
    default: float | None
    slider: tuple[float, float]
    step: float  # of the slider; the command line takes any value within the limits
    limits: tuple[float, float]
    whole: bool = False

    @property
    def allowed(self) -> str:
        low, high = self.limits
        span = f"{low:g} to {high:g} {self.unit}".strip()
        return span + (", or none" if self.default is None else "")

    def check(self, given: Value) -> Value:
        """The value that `given`, a number or its text, stands for."""
        if self.default is None and str(given).strip().lower() == "none":
            return None
        try:
            value = float(str(given))
        except ValueError:
            raise InputError(
                f"{self.name}={given} is not a number. Use {self.allowed}, written like 1.5."
            ) from None
        if not self.limits[0] <= value <= self.limits[1]:
            raise InputError(f"{self.name}={given} is out of range. Use {self.allowed}.")
        if self.whole and not value.is_integer():
            raise InputError(f"{self.name}={given} is not a whole number. Use {self.allowed}.")
        return int(value) if self.whole else value


@dataclass(frozen=True, kw_only=True)
class Choice(Declared):
    """One of a few named options."""

    default: str
    options: tuple[str, ...]

    @property
    def allowed(self) -> str:
        return ", ".join(self.options)

    def check(self, given: Value) -> Value:
        return pick(str(given), self.options, self.name)


Setting = Number | Choice


def pick(given: str, known: Iterable[str], kind: str) -> str:
    """The known name that `given` spells, whatever its case, or an error that lists them."""
    names = list(known)
    spelled = given.strip().lower().replace("-", "_")
    if spelled in names:
        return spelled
    close = difflib.get_close_matches(spelled, names, n=1)
    hint = f" Did you mean {close[0]}?" if close else ""
    raise InputError(f"There is no {kind} {given!r}.{hint} Choose from: {', '.join(names)}.")


def complete(settings: Sequence[Setting], given: Values) -> dict[str, Value]:
    """Every setting's value: the given ones checked, the others at their defaults."""
    by_name = {setting.name: setting for setting in settings}
    values: dict[str, Value] = {setting.name: setting.default for setting in settings}
    for name, value in given.items():
        setting = by_name[pick(name, by_name, "setting")]
        values[setting.name] = setting.check(value)
    return values
