"""Moussaïd, Helbing & Theraulaz, PNAS 108, 6884 (2011): take the most direct heading that is clear.

α = argmin D² + f(α)² − 2 D f(α) cos α        speed = min(v0, f/τ)        f: metres to the first collision
"""

import numpy as np

from crowd.models.avoiding import Avoiding
from crowd.models.percept import Percept, Shape, directions
from crowd.models.sight import NEVER, RADIUS, VX, VY, Sight, X, Y, look, time_to_collision
from crowd.physics.geometry import length, nearest_point
from crowd.physics.jit import Array, Index, Real, f32, inline, kernel
from crowd.physics.obstacles import nearby
from crowd.physics.state import Forces
from crowd.physics.world import World
from crowd.settings import Values

HORIZON = f32(8.0)  # D, m
RANGE = f32(4.0)  # m, within which people are seen
RELAXATION = 0.5  # τ, s
IN_VIEW = f32(0.2588)  # cos 75°
IN_THE_WAY = f32(0.5)  # cos 60°: nobody steps this directly into somebody whom they touch

# Straight on first, then ever wider in steps of 5°, so that the first of equals is the most direct.
# Straight on is there twice, since 32 rays fill the processor's vectors.
ANGLES = np.radians(np.outer(np.arange(0, 76, 5), (1, -1)).ravel())
TURNS = directions(ANGLES).T.astype(f32, order="C")
RAYS = len(ANGLES)
DX, DY, FREE = range(3)  # rows of `rays`


@inline
def _meet_body(rays: Array, speed: Real, px: Real, py: Real, vx: Real, vy: Real, touch: Real) -> None:
    distance = length(px, py)
    if distance < touch:
        for ray in range(RAYS):
            into = rays[DX, ray] * px + rays[DY, ray] * py > IN_THE_WAY * distance
            rays[FREE, ray] = f32(0) if into else rays[FREE, ray]
    else:
        for ray in range(RAYS):
            time, _ = time_to_collision(px, py, speed * rays[DX, ray] - vx, speed * rays[DY, ray] - vy, touch)
            rays[FREE, ray] = min(rays[FREE, ray], speed * time)


@inline
def _meet_wall(rays: Array, capsules: Array, k: Index, x: Real, y: Real, radius: Real) -> None:
    px, py = nearest_point(capsules, k, x, y)
    px, py, touch = px - x, py - y, radius + capsules[k, 4]
    distance = length(px, py)
    if distance < touch:
        for ray in range(RAYS):
            into = rays[DX, ray] * px + rays[DY, ray] * py > f32(0.01) * distance
            rays[FREE, ray] = f32(0) if into else rays[FREE, ray]
    elif distance < touch + HORIZON:
        ax, ay, bx, by = capsules[k, 0] - x, capsules[k, 1] - y, capsules[k, 2] - x, capsules[k, 3] - y
        span = max(length(bx - ax, by - ay), f32(1e-9))
        tx, ty = (bx - ax) / span, (by - ay) / span
        nx, ny = (ty, -tx) if ax * ty > ay * tx else (-ty, tx)
        gap, start = ax * nx + ay * ny - touch, ax * tx + ay * ty
        for ray in range(RAYS):
            dx, dy = rays[DX, ray], rays[DY, ray]
            side = gap / max(dx * nx + dy * ny, f32(1e-6))
            along = side * (dx * tx + dy * ty) - start
            side = side if (gap >= 0) & (along > 0) & (along < span) else NEVER
            ends = min(
                time_to_collision(ax, ay, dx, dy, touch)[0], time_to_collision(bx, by, dx, dy, touch)[0]
            )
            rays[FREE, ray] = min(rays[FREE, ray], side, ends)


@kernel
def _choose(
    sight: Sight, heading: Array, speeds: Array, rays: Array, first: int, last: int, target: Array
) -> int:
    grid, seen, count = sight.grid, sight.seen, np.uint64(0)
    for place in range(first, last):
        i, x, y, radius = grid.person[place], grid.x[place], grid.y[place], grid.radius[place]
        ex, ey, speed = heading[i, 0], heading[i, 1], speeds[i]
        hand = f32(1) if sight.misjudged[i, 0] > 0 else f32(-1)  # ties go left for half the walkers
        for ray in range(RAYS):
            cosine, sine = TURNS[0, ray], hand * TURNS[1, ray]
            rays[DX, ray], rays[DY, ray] = ex * cosine - ey * sine, ey * cosine + ex * sine
            rays[FREE, ray] = HORIZON
        count = look(sight, place, RANGE)
        for k in range(count):
            px, py = seen[X, k], seen[Y, k]
            if px * ex + py * ey > IN_VIEW * length(px, py):
                _meet_body(rays, speed, px, py, seen[VX, k], seen[VY, k], radius + seen[RADIUS, k])
        first_wall, last_wall = nearby(sight.walls, x, y)
        for member in range(first_wall, last_wall):
            _meet_wall(rays, sight.walls.capsules, sight.walls.members[member], x, y, radius)
        best, least = 0, NEVER
        for ray in range(RAYS):
            detour = rays[FREE, ray] * (rays[FREE, ray] - f32(2) * HORIZON * TURNS[0, ray])  # less D²
            if detour < least:
                best, least = ray, detour
        pace = min(speed, rays[FREE, best] / f32(RELAXATION))
        target[i, 0], target[i, 1] = pace * rays[DX, best], pace * rays[DY, best]
    return int(count)


class Vision(Avoiding):
    published = "2011-04"
    equations = (
        r"\alpha = \mathrm{argmin}\,\left[D^2 + f(\alpha)^2 - 2Df(\alpha)\cos\alpha\right]",
        r"v = \min(v_0,\ f/\tau)",
    )
    interval = 0.05
    reach = float(HORIZON) + 0.5
    writes = "target"

    def __init__(self, settings: Values) -> None:
        super().__init__(settings)
        self.rays = np.zeros((3, RAYS), f32)  # of the latest person to choose

    @property
    def forces(self) -> Forces:
        return Forces(RELAXATION, 0.0, 0.0, stiffness=4e4, friction=0.0, noise=0.0, own_target=True)

    def choose(self, world: World, sight: Sight, first: int, last: int, choices: Array) -> int:
        return _choose(sight, world.crowd.heading, world.crowd.speed, self.rays, first, last, choices)

    def picture(self, world: World, person: int, seen: Array, choice: Array) -> Percept:
        """Each ray as far as it is clear."""
        order, others = np.argsort(ANGLES), seen[[X, Y]].T
        free = self.rays[FREE, order]
        ends = self.rays[[DX, DY]].T[order] * free[:, None]
        return Percept(
            choice=choice,
            heeded=others[others @ world.crowd.heading[person] > IN_VIEW * np.hypot(*others.T)],
            areas=[Shape(np.vstack([(0, 0), ends]), "free", 0.4)],
            lines=[
                Shape(np.array([(0, 0), end]), "free" if far >= HORIZON else "threat", 0.5)
                for end, far in zip(ends, free, strict=True)
            ],
        )
