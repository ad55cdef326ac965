"""Means and their 95% intervals."""

import functools
import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np


@functools.lru_cache(maxsize=256)
def student_t(freedom: float) -> float:
    """The 97.5th percentile. With t = √ν tan θ, the density of θ is proportional to cos θ to the ν − 1."""
    angle = np.linspace(0, math.pi / 2, 20_001)
    mass = np.cumsum(np.cos((angle[1:] + angle[:-1]) / 2) ** (freedom - 1))
    return math.sqrt(freedom) * math.tan(np.interp(0.95 * mass[-1], mass, angle[1:]))


class Estimate(NamedTuple):
    mean: float  # NaN without any value
    error: float  # the standard error; NaN with fewer than two values
    count: int  # type: ignore[assignment]
    missing: int  # runs that gave no value, such as rooms that did not empty

    @property
    def margin(self) -> float:
        """Half the width of the 95% interval."""
        return student_t(self.count - 1) * self.error if self.count > 1 else math.nan

    def __str__(self) -> str:
        """To the digits that the margin supports."""
        if not self.count:
            return "none"
        text = f"{self.mean:.4g}"
        if self.margin > 0:
            digits = min(max(1 - math.floor(math.log10(self.margin)), 0), 6)
            text = f"{self.mean:.{digits}f} ± {self.margin:.{digits}f}"
        return text + (f" ({self.missing} without)" if self.missing else "")


def estimate(values: Iterable[float | None]) -> Estimate:
    given = list(values)
    known = np.array([value for value in given if value is not None], float)
    mean = float(known.mean()) if len(known) else math.nan
    error = float(known.std(ddof=1)) / math.sqrt(len(known)) if len(known) > 1 else math.nan
    return Estimate(mean, error, len(known), len(given) - len(known))


def difference(design: Estimate, baseline: Estimate) -> tuple[float, float]:
    """design − baseline, and its 95% margin by Welch's method."""
    a, b = design.error**2, baseline.error**2
    if not a + b > 0:
        return design.mean - baseline.mean, a + b
    freedom = (a + b) ** 2 / (a**2 / (design.count - 1) + b**2 / (baseline.count - 1))
    return design.mean - baseline.mean, student_t(round(freedom, 1)) * math.sqrt(a + b)
