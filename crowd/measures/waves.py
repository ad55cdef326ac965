"""How fast a pattern travels round a loop, and how fast a point circles."""

import math

import numpy as np

from crowd.physics.jit import Array

STEADY = 0.8  # net turning as a share of all turning, above which a path counts as an orbit


def pattern_shift(before: Array, after: Array, length: float, waves: int) -> float:
    """How far a pattern, sampled evenly round a loop of `length` metres, has moved forwards.

    Each of the longest `waves` Fourier components turns by −k × shift. The fit weights them by power,
    and holds for shifts under half the shortest of their wavelengths.
    """
    cross = (np.fft.rfft(after) * np.fft.rfft(before).conj())[1 : waves + 1]
    k = 2 * np.pi * np.arange(1, len(cross) + 1) / length
    weight = np.abs(cross) * k
    total = float(weight @ k)
    return -float(weight @ np.angle(cross)) / total if total else math.nan


def turning_rate(x: Array, y: Array, interval: float) -> float | None:
    """The angular speed in rad/s of a path round the origin, positive anticlockwise.

    None unless the path keeps turning one way, through half a turn at least.
    """
    path = x + 1j * y
    turns = np.angle(path[1:] * path[:-1].conj())
    net = float(turns.sum())
    if abs(net) < max(math.pi, STEADY * float(np.abs(turns).sum())):
        return None
    return float(np.polyfit(np.arange(len(turns)) * interval, turns.cumsum(), 1)[0])
