"""Karamouzas, Skinner & Guy, Phys. Rev. Lett. 113, 238701 (2014): what repels is a collision drawing near.

a = −∇E        E = k τ⁻² exp(−τ/τ0)        τ: the time to collision
"""

import numpy as np

from crowd.models.avoiding import Avoiding
from crowd.models.percept import CIRCLE, Countdown, Percept, Shape
from crowd.models.sight import (
    AX,
    AY,
    NOTE,
    RADIUS,
    VX,
    VY,
    Sight,
    X,
    Y,
    capped,
    decay,
    feel_walls,
    look,
    padded,
    time_to_collision,
)
from crowd.physics.geometry import length
from crowd.physics.jit import Array, Real, f32, inline, kernel
from crowd.physics.state import Forces
from crowd.physics.world import World

STRENGTH = f32(1.5)  # k, m²
HORIZON = f32(3.0)  # τ0, s
SOONEST = f32(0.1)  # s, the least τ
RANGE = f32(4.0)  # m
WALL_RANGE = f32(1.5)  # m


@inline
def _avoidance(px: Real, py: Real, ux: Real, uy: Real, touch: Real) -> tuple[Real, Real, Real]:
    """The acceleration away from somebody at p who is approached at u, and the time to collision."""
    distance = length(px, py)
    time, root = time_to_collision(px, py, ux, uy, touch if distance > touch else f32(0.99) * distance)
    tau = max(time, SOONEST)
    a, b = max(ux * ux + uy * uy, f32(1e-9)), px * ux + py * uy
    size = -STRENGTH * decay(tau / HORIZON) * (f32(2) + tau / HORIZON) / (a * tau * tau * tau)
    ax, ay = capped(size * (ux - (b * ux - a * px) / root), size * (uy - (b * uy - a * py) / root))
    return ax, ay, time


@kernel
def _choose(sight: Sight, first: int, last: int, steer: Array) -> int:
    grid, seen, count = sight.grid, sight.seen, np.uint64(0)
    for place in range(first, last):
        vx, vy, radius = sight.velocity[place, 0], sight.velocity[place, 1], grid.radius[place]
        count = look(sight, place, RANGE)
        for row in range(feel_walls(sight, place, WALL_RANGE)):  # each nearest point is somebody standing
            seen[X, count], seen[Y, count] = (
                sight.spot[row, 0] - grid.x[place],
                sight.spot[row, 1] - grid.y[place],
            )
            seen[VX, count] = seen[VY, count] = seen[RADIUS, count] = 0
            count += np.uint64(1)
        total_x = total_y = f32(0)
        for k in range(padded(seen, count)):
            ux, uy = vx - seen[VX, k], vy - seen[VY, k]
            ax, ay, time = _avoidance(seen[X, k], seen[Y, k], ux, uy, radius + seen[RADIUS, k])
            seen[AX, k], seen[AY, k], seen[NOTE, k] = ax, ay, time
            total_x, total_y = total_x + ax, total_y + ay
        steer[grid.person[place], 0], steer[grid.person[place], 1] = total_x, total_y
    return int(count)


class PowerLaw(Avoiding):
    published = "2014-12"
    equations = (r"\mathbf{a} = -\nabla E\qquad E = \frac{k}{\tau^2}\, e^{-\tau/\tau_0}",)
    interval = 0.01  # lanes die at 50 ms
    reach = float(RANGE)

    @property
    def forces(self) -> Forces:
        return Forces(repulsion=0.0, wall_repulsion=0.0, stiffness=4e4, friction=0.0, noise=0.0)

    def choose(self, world: World, sight: Sight, first: int, last: int, choices: Array) -> int:
        return _choose(sight, first, last, choices)

    def picture(self, world: World, person: int, seen: Array, choice: Array) -> Percept:
        """Who is on a collision course, and where the two would meet."""
        crowd = world.crowd
        soonest = [k for k in np.argsort(seen[NOTE])[:4] if seen[NOTE, k] < 3 * HORIZON]
        areas, lines = [], []
        for k in soonest:
            time, other = seen[NOTE, k], seen[[X, Y], k]
            urgency = float(np.exp(-time / HORIZON))
            mine, theirs = time * crowd.velocity[person], other + time * seen[[VX, VY], k]
            lines += [Shape(np.array(way), "threat", urgency) for way in ((0 * mine, mine), (other, theirs))]
            areas += [
                Shape(at + radius * CIRCLE, "threat", urgency)
                for at, radius in ((mine, crowd.radius[person]), (theirs, seen[RADIUS, k]))
            ]
        return Percept(
            choice=crowd.speed[person] * crowd.heading[person] + self.forces.relaxation * choice,
            heeded=seen[[X, Y]].T[soonest],
            areas=areas,
            lines=lines,
            countdowns=[Countdown(seen[[X, Y], k], float(seen[NOTE, k])) for k in soonest],
        )
