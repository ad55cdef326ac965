"""The pen and how it fills: from the front, each section to the same easy density."""

import itertools
from functools import cache
from typing import NamedTuple

import numpy as np
import shapely

from crowd.errors import InputError
from crowd.layout import WALL_THICKNESS, Layout, Wall
from crowd.physics.jit import Array
from crowd.physics.obstacles import Obstacles, binned, solid_capsules
from crowd.physics.placing import capacity, scatter
from crowd.settings import Values
from scenes.barrier.rails import THICKNESS
from scenes.barrier.settings import EXTRA_BARRIERS

RADII = (0.9 * 0.228, 1.1 * 0.228)  # m; Lu's body is 45.6 cm wide
FILLING = 3.7  # people per m²
LEAST_GAP = 1.0  # m between barriers
LONGEST = 200.0  # m


@cache
def _no_obstacles() -> Obstacles:
    """Not a constant, or importing the scene would have to compile a kernel."""
    return binned(solid_capsules(Layout(), (0.0, 0.0)))


class Pen(NamedTuple):
    """The crowd leans along +x. The back is open, at x = 0."""

    length: float
    width: float
    barriers: list[float]  # x, from the back to the front
    counts: list[int]  # of the people who face each

    def sides(self, beyond: float = 0.0) -> Layout:
        """They reach `beyond` metres past the front barrier."""
        edges = (-WALL_THICKNESS / 2, self.width + WALL_THICKNESS / 2)
        return Layout(walls=tuple(Wall(((-10.0, y), (self.length + beyond, y))) for y in edges))

    def fill(self, random: np.random.Generator) -> tuple[Array, Array, Array]:
        """Everybody's position, radius and barrier ahead."""
        radius = random.uniform(*RADII, sum(self.counts))
        ahead = np.repeat(np.arange(len(self.counts)), self.counts)
        position = np.zeros((len(radius), 2))
        backs = [0.0, *(x + THICKNESS for x in self.barriers)]
        for section in np.unique(ahead):
            here = ahead == section
            front = self.barriers[section]
            depth = min(front - backs[section], _depth(self.counts[section], self.width))
            floor = shapely.box(0, 0, depth, self.width)
            position[here] = scatter(floor, _no_obstacles(), radius[here], 2 * RADII[1], random)
            position[here, 0] += front - depth
        return position, radius, ahead


def _room(depth: float, width: float) -> int:
    fit = capacity(shapely.box(0, 0, depth, width), _no_obstacles(), 2 * RADII[1])
    return min(fit, round(FILLING * depth * width))


def _depth(people: int, width: float) -> float:
    depth = max(people / (FILLING * width), LEAST_GAP)
    while _room(depth, width) < people:
        depth *= 1.02
    return depth


def pen_for(settings: Values) -> Pen:
    width, waiting = float(settings["width"]), settings["people"]
    setbacks = [0.0, *sorted(settings[name] for name in EXTRA_BARRIERS if settings[name] is not None)]
    counts = []
    for front, back in itertools.pairwise(setbacks):
        if back - front < LEAST_GAP - 1e-6:
            raise InputError(
                f"The barriers at {front:g} m and {back:g} m leave no room between them. "
                f"Put them at least {LEAST_GAP:g} m apart.",
                reason="barriers_close",
            )
        counts.append(min(waiting, _room(back - front - THICKNESS, width)))
        waiting -= counts[-1]
    length = setbacks[-1] + _depth(waiting, width)
    if length > LONGEST:
        raise InputError(
            f"{settings['people']} people in a pen {width:g} m wide would stand {length:.0f} m deep, and the "
            f"limit is {LONGEST:g} m. Ask for fewer people or a wider pen.",
            reason="pen_too_long",
        )
    return Pen(
        length, width, [length - setback for setback in reversed(setbacks)], [waiting, *reversed(counts)]
    )
