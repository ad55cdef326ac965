"""How far two streams have sorted themselves. `sign` is +1 for one stream and −1 for the other."""

import math

import numpy as np

from crowd.physics.jit import Array
from crowd.physics.neighbours import Pairs

BAND = 0.5  # m
COMPANY = 1.5  # m between centres, within which people count as neighbours
FINEST_STRIPES = 0.75  # per metre: 12 across a 16 m torus
MOST_STRIPES = 48


def efficiency(velocity: Array, wished: Array, speed: float) -> float:
    """E = mean(v·e)/v0"""
    return float(np.vdot(velocity, wished)) / (speed * max(len(velocity), 1))


def bands_across(width: float) -> int:
    return max(round(width / BAND), 1)


def band_balance(y: Array, sign: Array, width: float) -> Array:
    """n₊ − n₋ in each band of a corridor, from y = 0 upwards."""
    bands = bands_across(width)
    return np.bincount(np.clip((y * (bands / width)).astype(np.intp), 0, bands - 1), sign, bands)


def lane_order(y: Array, sign: Array, width: float) -> float:
    """Φ = Σ |n₊ − n₋| / N"""
    return float(np.abs(band_balance(y, sign, width)).sum()) / max(len(y), 1)


def chance_order(people: int, width: float) -> float:
    """About the Φ of a crowd placed at random."""
    return min(math.sqrt(2 * (bands_across(width) - 1) / (math.pi * max(people, 1))), 1.0)


def segregation(pairs: Pairs, sign: Array) -> float:
    """2 × (the mean share of their own stream among a person's neighbours) − 1"""
    ends = np.concatenate([pairs.first, pairs.second])
    alike = np.tile(sign.take(pairs.first) * sign.take(pairs.second), 2)
    company = np.bincount(ends)
    return float(
        (np.bincount(ends, alike) / np.maximum(company, 1)).sum() / max(np.count_nonzero(company), 1)
    )


class Stripes:
    """The structure factor S(k) = |Σ ± exp(i k·x)|²/N² of a square torus, over half the wave vectors."""

    def __init__(self, size: float) -> None:
        most = min(round(FINEST_STRIPES * size), MOST_STRIPES)
        self._turn, self._most = 2 * np.pi / size, most
        m, n = np.ogrid[: most + 1, -most : most + 1]
        self._counted = (m**2 + n**2 <= most**2) & ((m > 0) | (n > 0))  # −k repeats k
        self._doubled = np.exp(2j * np.arctan2(n, m))[self._counted]

    def spectrum(self, position: Array, sign: Array) -> Array:
        phase = (self._turn * position.T)[:, None] * np.arange(self._most + 1, dtype=np.float32)[:, None]
        along_x, along_y = np.cos(phase) + 1j * np.sin(phase)
        along_y = np.concatenate([along_y[:0:-1].conj(), along_y])
        amplitude = np.einsum("mi,ni->mn", along_x * sign, along_y)[self._counted]
        return np.asarray(np.abs(amplitude) ** 2 / max(len(sign), 1) ** 2)

    def direction(self, spectrum: Array) -> tuple[float, float]:
        """The stripes' angle from +x in degrees, 0 to 180, and their clarity, 0 to 1."""
        weight = spectrum.astype(float) ** 2
        z = (weight * self._doubled).sum() / max(weight.sum(), 1e-30)
        return float(np.degrees(np.angle(z)) / 2 + 90) % 180, float(abs(z))


def angle_between(first: float, second: float) -> float:
    """The turn from one line to another, in degrees from −90 to 90."""
    return (second - first + 90) % 180 - 90
