"""People step aside for an obstacle put down among them. Nobody is launched."""

import math

import numpy as np

from crowd.errors import NoRoom
from crowd.physics.geometry import crosses, length, wrapped
from crowd.physics.jit import Array, Index, Real, f32, inline, kernel
from crowd.physics.neighbours import Pairs
from crowd.physics.obstacles import Obstacles, clearance, clearances
from crowd.physics.state import GONE, Crowd

SQUEEZE = 0.06  # m of overlap that is left to the forces; a hard jam has about as much
SLIDE = 1.2  # m/s; the speed limit of whoever is left squeezed, so that the overlap does not throw them
_DIRECTIONS = 32


def positions_clear_of(obstacles: Obstacles, crowd: Crowd, standing: Array, exits: Array) -> Array:
    """Where everybody stands once `obstacles` are in place, of which `standing` were there before.

    People keep to their side of a new wall if there is space close by, and otherwise step over it.
    They never cross a wall that was already there, or an exit.
    """
    position = crowd.position.copy()
    covered = (clearances(obstacles, position) < crowd.radius - SQUEEZE) & (crowd.state != GONE)
    for walls, distance in ((obstacles.capsules, 1.0), (standing, 8.0)):
        _step_aside(position, crowd.radius, covered, obstacles, np.concatenate([walls, exits]), distance)
    if covered.any():
        raise NoRoom("That would leave somebody nowhere to stand. Make the obstacle smaller or move it.")
    return position


@inline
def _reachable(barriers: Array, x0: Real, y0: Real, x1: Real, y1: Real) -> bool:
    for k in range(len(barriers)):
        if crosses(barriers, k, x0, y0, x1, y1):
            return False
    return True


@kernel
def _step_aside(
    position: Array, radius: Array, covered: Array, obstacles: Obstacles, barriers: Array, furthest: float
) -> None:
    for i in range(len(radius)):
        x, y = position[i, 0], position[i, 1]
        distance = 0.0
        while covered[i] and distance < furthest:
            distance += 0.02 + 0.05 * distance
            most = radius[i] - f32(SQUEEZE / 2)
            for turn in range(_DIRECTIONS):
                angle = turn * (2 * math.pi / _DIRECTIONS)
                to_x, to_y = f32(x + distance * math.cos(angle)), f32(y + distance * math.sin(angle))
                free = clearance(obstacles, to_x, to_y)
                if free > most and _reachable(barriers, x, y, to_x, to_y):
                    position[i, 0], position[i, 1], covered[i], most = to_x, to_y, False, free


@kernel
def ease_overlaps(crowd: Crowd, pairs: Pairs, count: int, period: Array, obstacles: Obstacles) -> bool:
    """Nudge apart bodies that overlap deeply. False when there were none."""
    position = crowd.position
    found = False
    for k in range(count):
        i: Index = pairs.first[k]
        j: Index = pairs.second[k]
        dx = wrapped(position[i, 0] - position[j, 0], period[0]) + f32(1e-6)
        dy = wrapped(position[i, 1] - position[j, 1], period[1])
        excess = pairs.touch[k] - length(dx, dy) - f32(SQUEEZE)
        if excess > -SQUEEZE / 2:
            for person in (i, j):
                crowd.limit[person] = min(crowd.limit[person], f32(SLIDE))
        if excess > 0.005:
            found = True
            share = min(excess / f32(2), f32(0.08)) / max(length(dx, dy), f32(1e-9))
            for person, side in ((i, share), (j, -share)):
                x, y = position[person, 0] + side * dx, position[person, 1] + side * dy
                if clearance(obstacles, x, y) > crowd.radius[person] - SQUEEZE:
                    position[person, 0], position[person, 1] = x, y
    return found
