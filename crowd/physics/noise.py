"""The small random force that breaks symmetry, and the impatience that breaks a lasting arch."""

import math

import numpy as np

from crowd.physics.geometry import length, wrapped
from crowd.physics.jit import Array, Index, Real, inline
from crowd.physics.state import GONE, MASS, Crowd

NOISE_INTERVAL = 0.2  # s between draws
PROGRESS = 0.3  # m; moving this far restores patience
PATIENCE = 8.0  # s
IMPATIENCE = 40.0  # N more noise for each second beyond that
MOST_NOISE = 600.0  # N
LOCKED = 40.0  # s after which the noise grows on: an arch holds in proportion to the push on it
MOST_PUSHES = 2.5  # up to so many times a person's own push


@inline
def _scramble(bits: Index) -> Index:
    """The output function of SplitMix64 (Steele, Lea & Flood 2014)."""
    bits += np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@inline
def gaussians(seed: Index, step: Index, person: Index) -> tuple[Real, Real]:
    """Two independent N(0, 1) numbers that depend on the arguments alone, by Box and Muller's method."""
    bits = _scramble(_scramble(_scramble(np.uint64(seed)) ^ np.uint64(step)) ^ np.uint64(person))
    size = math.sqrt(-2 * math.log((np.uint32(bits) + 0.5) / 2**32))
    angle = (bits >> np.uint64(32)) * (2 * math.pi / 2**32)
    return size * math.cos(angle), size * math.sin(angle)


@inline
def _size(base: Real, waited: Real, push: Real) -> Real:
    impatient = min(base + IMPATIENCE * max(waited - PATIENCE, 0.0), MOST_NOISE)
    locked = min(impatient + IMPATIENCE * max(waited - LOCKED, 0.0), MOST_PUSHES * push)
    return max(base, impatient, locked)


@inline
def redraw_noise(crowd: Crowd, period: Array, base: Real, rate: Real, seed: Index, step: Index) -> None:
    for i in range(len(crowd.radius)):
        if crowd.state[i] == GONE:
            continue
        x, y = crowd.position[i, 0], crowd.position[i, 1]
        moved = length(wrapped(x - crowd.rest[i, 0], period[0]), wrapped(y - crowd.rest[i, 1], period[1]))
        crowd.waited[i] += NOISE_INTERVAL
        if moved > PROGRESS or crowd.shut_in[i] or crowd.speed[i] == 0:
            crowd.rest[i, 0], crowd.rest[i, 1], crowd.waited[i] = x, y, 0
        size = _size(base, crowd.waited[i], MASS * rate * crowd.speed[i]) if base else 0.0
        along_x, along_y = gaussians(seed, step, i) if base else (0.0, 0.0)
        crowd.noise[i, 0], crowd.noise[i, 1] = size * along_x, size * along_y
