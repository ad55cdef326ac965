"""Pairs in the order of the gap between their bodies, so that a step can stop at those too far apart."""

from typing import NamedTuple

import numpy as np

from crowd.physics.geometry import length, wrapped
from crowd.physics.jit import Array, Index, Real, f32, inline
from crowd.physics.neighbours import Pairs, new_pairs

TIERS = 16  # of equal width, from touching to the widest gap listed
ROUNDING = 0.001  # m


class Tiers(NamedTuple):
    pairs: Pairs
    tier: Array  # of each pair as it was found
    start: Array  # tier t holds the pairs from start[t] to start[t + 1]


def new_tiers(capacity: int) -> Tiers:
    return Tiers(new_pairs(capacity), np.zeros(capacity, np.uint8), np.zeros(TIERS + 1, np.uint32))


@inline
def _tier_of(gap: Real, widest: Real) -> Index:
    return np.uint8(min(max(gap * (f32(TIERS) / widest), f32(0)), f32(TIERS - 1)))


@inline
def sort_by_gap(
    tiers: Tiers, found: Pairs, count: Index, position: Array, period: Array, widest: Real
) -> None:
    pairs, tier, start = tiers
    width, height = period[0], period[1]
    for t in range(TIERS + 1):
        start[t] = 0
    for k in range(np.uint64(count)):
        i, j = found.first[k], found.second[k]
        dx, dy = position[i, 0] - position[j, 0], position[i, 1] - position[j, 1]
        if width > 0 or height > 0:
            dx, dy = wrapped(dx, width), wrapped(dy, height)
        tier[k] = _tier_of(length(dx, dy) - found.touch[k], widest)
        start[tier[k]] += 1
    for t in range(TIERS):
        start[t + 1] += start[t]
    for k in range(np.uint64(count)):
        start[tier[k]] -= 1
        to = start[tier[k]]
        pairs.first[to], pairs.second[to], pairs.touch[to] = found.first[k], found.second[k], found.touch[k]


@inline
def listed_within(tiers: Tiers, gap: Real, widest: Real) -> Index:
    """How many pairs, from the first, hold all those who were within `gap` when they were sorted."""
    return np.int64(tiers.start[_tier_of(gap + f32(ROUNDING), widest) + 1])
