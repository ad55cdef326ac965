"""What a model makes of one walker's surroundings, as plain shapes for the window to draw."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from crowd.physics.jit import Array

Mood = Literal["free", "threat"]


class Shape(NamedTuple):
    """Points in metres from the walker."""

    points: Array
    mood: Mood
    strength: float = 1.0  # 0 to 1


class Countdown(NamedTuple):
    at: Array
    seconds: float


class Percept(NamedTuple):
    choice: Array  # m/s, the velocity that the walker is making for
    heeded: Array  # (m, 2) the neighbours who count
    areas: Sequence[Shape] = ()
    lines: Sequence[Shape] = ()
    countdowns: Sequence[Countdown] = ()
    seconds: float = 1.0  # a velocity is drawn as where it leads in this time


def directions(angles: Array) -> Array:
    return np.column_stack([np.cos(angles), np.sin(angles)])


CIRCLE = directions(np.linspace(0, 2 * np.pi, 49))
