"""The crowd as a continuum: Gu, Guiselin, Bain, Zuriguel & Bartolo, Nature 638, 112 (2025).

With displacement u, propulsion p and v = ∂t u, all in model units:

    v    = −k u + p
    ∂t p = −γp p + β (γp − η |p|²) v − (|p|² v − (p·v) p) + σp ξ

The paper's field is uniform. Here a grid of local fields is coupled through p, which leaves a uniform
field exactly as the paper has it.
"""

import math

import numpy as np

from crowd.physics.jit import Array, Real, inline, kernel

STIFFNESS = 0.027  # k: the confinement's pull back to the middle
DAMPING = 18.0  # γp
SATURATION = 0.45  # η
CRITICAL = 1 + STIFFNESS / DAMPING  # βc
STEP = 0.001

NODES = 8  # along each side
COUPLING = 6.0
UNREST = 0.1  # of p at the start: exact rest would last for ever without noise
BLOCK = 256  # steps whose noise is drawn at once

UX, UY, PX, PY = range(4)


class Field:
    """`state[quantity, row, column]`, with rows along y and nodes on the square's edges and corners."""

    def __init__(self, random: np.random.Generator, nodes: int = NODES) -> None:
        self.steps = 0
        self.state = np.zeros((4, nodes, nodes))
        self.state[PX:] = random.normal(0, UNREST, (2, 1, 1))
        self.state[:PX] = random.normal(0, UNREST, (2, 1, 1))
        self._random = random
        self._work = np.zeros((3, *self.state.shape))
        self._kicks = np.zeros((BLOCK, 2, nodes, nodes), np.float32)

    @property
    def displacement(self) -> Array:
        return self.state[:PX]

    @property
    def propulsion(self) -> Array:
        return self.state[PX:]

    @property
    def velocity(self) -> Array:
        return self.propulsion - STIFFNESS * self.displacement

    @property
    def radius(self) -> float:
        """The root mean square of |u| over the nodes."""
        return math.sqrt(2 * np.square(self.displacement).mean())

    def advance(self, steps: int, drive: float, noise: float) -> None:
        """`drive` is β/βc and `noise` is σp."""
        for done in range(0, steps, BLOCK):
            kicks = self._kicks[: min(BLOCK, steps - done)]
            if noise:
                self._random.standard_normal(out=kicks, dtype=np.float32)
            _integrate(self.state, self._work, kicks, drive * CRITICAL, noise * math.sqrt(STEP))
        self.steps += steps


@inline
def _rates(state: Array, beta: Real, rate: Array) -> None:
    last = state.shape[1] - 1
    for row in range(last + 1):
        below, above = max(row - 1, 0), min(row + 1, last)  # mirrored edges
        for column in range(last + 1):
            left, right = max(column - 1, 0), min(column + 1, last)
            px, py = state[PX, row, column], state[PY, row, column]
            vx = px - STIFFNESS * state[UX, row, column]
            vy = py - STIFFNESS * state[UY, row, column]
            gain = beta * (DAMPING - SATURATION * (px * px + py * py))
            weathercock = px * vy - py * vx  # (p × v) × p is this times p turned a quarter left
            near_x = state[PX, below, column] + state[PX, above, column]
            near_x += state[PX, row, left] + state[PX, row, right]
            near_y = state[PY, below, column] + state[PY, above, column]
            near_y += state[PY, row, left] + state[PY, row, right]
            rate[UX, row, column] = vx
            rate[UY, row, column] = vy
            rate[PX, row, column] = gain * vx - DAMPING * px + weathercock * py + COUPLING * (near_x - 4 * px)
            rate[PY, row, column] = gain * vy - DAMPING * py - weathercock * px + COUPLING * (near_y - 4 * py)


@kernel
def _integrate(state: Array, work: Array, kicks: Array, beta: float, kick_size: float) -> None:
    """One classical Runge–Kutta step for each row of `kicks`, with the noise added after it."""
    probe, rate, total = work[0], work[1], work[2]
    for kick in kicks:
        for i in range(state.size):
            probe.flat[i] = total.flat[i] = state.flat[i]
        for weight, reach in ((1 / 6, 0.5), (1 / 3, 0.5), (1 / 3, 1.0), (1 / 6, 0.0)):
            _rates(probe, beta, rate)
            for i in range(state.size):
                total.flat[i] += weight * STEP * rate.flat[i]
                probe.flat[i] = state.flat[i] + reach * STEP * rate.flat[i]
        for i in range(state.size):
            state.flat[i] = total.flat[i]
        for i in range(kick.size):
            state.flat[kick.size + i] += kick_size * kick.flat[i]
