"""The people who make the field visible. All of this is display, and none of it acts back on the field."""

import math
from functools import lru_cache

import numpy as np

from crowd.measures.clusters import label_clusters
from crowd.physics.geometry import length
from crowd.physics.jit import Array, f32, kernel
from crowd.physics.neighbours import Pairs, PairSearch
from crowd.physics.state import INSIDE

BODY = 0.30  # m across
CONTACT = 0.54  # m between centres
METRES_PER_UNIT = 0.2  # of the field's displacement

RELAXATION = 0.3  # s, towards where a person wishes to stand
OWN_SWAY = 0.03  # m
OWN_PERIODS = (2.0, 5.0)  # s

SMOOTHING = 1.0  # s, of the following
SMALL_FOLLOWING = 0.3  # at most, in a small cluster
SMALL_CLUSTER = 10  # people from whom on that holds
PERCOLATING = (0.1, 0.4)  # shares of the crowd between which a cluster comes to follow fully

TOLERANCE = 0.01  # m of overlap that may remain
SWEEPS = 12  # through the contacts in a step, at most
PLACING_ROUNDS = 40


def _draws(count: int, seed: int) -> Array:
    """A row for each person, so that a denser crowd with the same seed is this one and some more."""
    return np.random.default_rng([seed, 1]).random((count, 3, 2))


@lru_cache(maxsize=2)
def homes(count: int, size: float, seed: int) -> Array:
    """Random places, pushed apart. Shared, so not to be changed."""
    home, search = (_draws(count, seed)[:, 0] * size).astype(f32), PairSearch(count)
    radius, state = np.full(count, BODY / 2, f32), np.full(count, INSIDE, np.uint8)
    for _ in range(PLACING_ROUNDS):
        overlap = _separate(home, search.within(CONTACT - BODY, home, radius, state), 3)
        home.clip(0, size, out=home)
        if overlap < TOLERANCE:
            break
    return home


class People:
    """A square full of people. They start in step with the field."""

    def __init__(self, count: int, size: float, seed: int, displacement: Array) -> None:
        self.size = size
        self.radius = np.full(count, BODY / 2, f32)
        self.cluster, self.cluster_size = np.zeros((2, count), np.int64)
        self.velocity = np.zeros((count, 2), f32)
        self._state = np.full(count, INSIDE, np.uint8)
        self._search = PairSearch(count)

        draws, self.home = _draws(count, seed), homes(count, size, seed)
        self._phase = (draws[:, 1] * math.tau).astype(f32)
        self._pace = (math.tau / np.interp(draws[:, 2], (0, 1), OWN_PERIODS)).astype(f32)

        self.position = self.home.copy()
        self.following = np.zeros(count, f32)
        self._move(displacement, 1.0, 1.0, self._touching(self.position))

    def step(self, displacement: Array, dt: float) -> None:
        before = self.position.copy()
        self._phase += self._pace * f32(dt)
        self._phase[self._phase > math.tau] -= f32(math.tau)
        self._move(displacement, -math.expm1(-dt / SMOOTHING), -math.expm1(-dt / RELAXATION), self.contacts)
        np.divide(self.position - before, f32(dt), out=self.velocity)

    def _move(self, displacement: Array, smoothing: float, relaxing: float, contacts: Pairs) -> None:
        largest = label_clusters(contacts.first, contacts.second, self.cluster, self.cluster_size)
        self.largest_cluster = largest / max(len(self.home), 1)
        _follow(self.following, self.cluster_size, f32(smoothing))
        sway = np.sin(self._phase)
        _relax(self.position, self.home, sway, self.following, displacement, f32(self.size), f32(relaxing))
        self.contacts = self._touching(self.position)
        _separate(self.position, self.contacts, SWEEPS)

    def _touching(self, position: Array) -> Pairs:
        return self._search.within(CONTACT - BODY, position, self.radius, self._state)


@kernel
def _follow(following: Array, cluster_size: Array, smoothing: np.float32) -> None:
    """Somebody alone does not feel the field, a small cluster does in part, and a large one fully."""
    low, high = PERCOLATING
    for i in range(len(following)):
        part = SMALL_FOLLOWING * min((cluster_size[i] - 1) / (SMALL_CLUSTER - 1), 1.0)
        x = min(max((cluster_size[i] / len(following) - low) / (high - low), 0.0), 1.0)
        wished = part + (1 - part) * x * x * (3 - 2 * x) if cluster_size[i] > 1 else 0.0
        following[i] += smoothing * (wished - following[i])


@kernel
def _relax(
    position: Array,
    home: Array,
    sway: Array,
    following: Array,
    displacement: Array,
    size: np.float32,
    relaxing: np.float32,
) -> None:
    """Towards home + following × u + own sway, with u taken bilinearly from the four nearest nodes."""
    cells = displacement.shape[1] - 1
    for i in range(len(following)):
        x, y = home[i, 0] / size * cells, home[i, 1] / size * cells
        column, row = min(int(x), cells - 1), min(int(y), cells - 1)
        x, y = x - column, y - row
        for axis in range(2):
            below = (1 - x) * displacement[axis, row, column] + x * displacement[axis, row, column + 1]
            above = (1 - x) * displacement[axis, row + 1, column] + x * displacement[
                axis, row + 1, column + 1
            ]
            carried = following[i] * METRES_PER_UNIT * ((1 - y) * below + y * above)
            wished = home[i, axis] + carried + OWN_SWAY * sway[i, axis]
            position[i, axis] += relaxing * (wished - position[i, axis])


@kernel
def _separate(position: Array, pairs: Pairs, sweeps: int) -> float:
    """Push overlapping bodies apart, pair by pair. Returns the deepest overlap of the last sweep."""
    deepest = f32(0)
    for _ in range(sweeps):
        deepest = f32(0)
        for k in range(len(pairs.first)):
            i, j = pairs.first[k], pairs.second[k]
            dx, dy = position[i, 0] - position[j, 0], position[i, 1] - position[j, 1]
            if dx * dx + dy * dy < f32(BODY * BODY):
                dx = dx if dx != 0 else f32(1e-6)  # two people on one point still need a direction
                distance = length(dx, dy)
                deepest = max(deepest, f32(BODY) - distance)
                half = (f32(BODY) - distance) / (distance + distance)
                position[i, 0] += half * dx
                position[i, 1] += half * dy
                position[j, 0] -= half * dx
                position[j, 1] -= half * dy
        if deepest < TOLERANCE:
            break
    return float(deepest)
