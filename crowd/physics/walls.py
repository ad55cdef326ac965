"""What obstacles do to people: push, hide them from each other, and never let them through."""

from typing import NamedTuple

import numpy as np

from crowd.physics.contact import Law, body_force, falloff
from crowd.physics.geometry import crosses, length, nearest_point, surface_distance, wrapped
from crowd.physics.jit import Array, Index, Real, f32, inline, kernel
from crowd.physics.neighbours import Pairs
from crowd.physics.obstacles import Obstacles, clearance, nearby
from crowd.physics.packing import Packed, put_force
from crowd.physics.state import GONE, Crowd

GUARD = 0.05  # m; no step takes a centre nearer than this to a surface
SURFACES = 4  # felt by one person at most


class Near(NamedTuple):
    """The obstacles near each person."""

    start: Array  # person i has capsule[start[i]:start[i + 1]]
    capsule: Array
    people: Array  # those who have any
    spot: Array  # (capsules, 5) scratch for one person: surface point, normal, distance
    tight: Array  # (people, 4) scratch for those near the guard: person, position, clearance


def new_near(people: int, capacity: int, capsules: int) -> Near:
    return Near(
        np.zeros(people + 1, np.uint32),
        np.zeros(capacity, np.uint32),
        np.zeros(people, np.uint32),
        np.zeros((capsules, 5), f32),
        np.zeros((people, 4), f32),
    )


@inline
def find_near(near: Near, crowd: Crowd, obstacles: Obstacles, gap: Real) -> Index:
    """List the obstacles within `gap` of each body. How many people have any, or −1 if too many."""
    count = people = 0
    for i in range(len(crowd.radius)):
        if crowd.state[i] != GONE:
            x, y = crowd.position[i, 0], crowd.position[i, 1]
            first, last = nearby(obstacles, x, y)
            if count + last - first > len(near.capsule):
                return -1
            for member in range(first, last):
                k = obstacles.members[member]
                near.capsule[count] = k
                count += surface_distance(obstacles.capsules, k, x, y) < crowd.radius[i] + gap
            near.people[people] = i
            people += count > near.start[i]
        near.start[i + 1] = count
    return people


@inline
def blocked(near: Near, capsules: Array, i: Index, x0: Real, y0: Real, x1: Real, y1: Real) -> bool:
    """Whether a wall near person i lies across the way between two points."""
    for listed in range(near.start[i], near.start[i + 1]):
        if crosses(capsules, near.capsule[listed], x0, y0, x1, y1):
            return True
    return False


@inline
def _hidden(near: Near, capsules: Array, position: Array, period: Array, i: Index, j: Index) -> bool:
    x, y = position[i, 0], position[i, 1]
    dx, dy = wrapped(position[j, 0] - x, period[0]), wrapped(position[j, 1] - y, period[1])
    return blocked(near, capsules, i, x, y, x + dx, y + dy)


@inline
def drop_hidden(
    pairs: Pairs, count: Index, near: Near, capsules: Array, position: Array, period: Array
) -> Index:
    """Remove the pairs with a wall between them, and give the new count."""
    for k in range(count - 1, -1, -1):
        i, j = pairs.first[k], pairs.second[k]
        walls = near.start[i + 1] - near.start[i] + near.start[j + 1] - near.start[j]
        if walls and (  # one between them is near at least one of them
            _hidden(near, capsules, position, period, i, j) or _hidden(near, capsules, position, period, j, i)
        ):
            count -= 1
            pairs.first[k], pairs.second[k] = pairs.first[count], pairs.second[count]
            pairs.touch[k] = pairs.touch[count]
    return count


@inline
def distinct_surfaces(
    spot: Array, capsules: Array, members: Array, first: Index, last: Index, x: Real, y: Real, reach: Real
) -> Index:
    """Put the distinct surfaces of members[first:last] within `reach` into rows of `spot`, nearest first.

    A point on or behind the tangent of a nearer surface is part of that surface or hidden by it.
    So a wall acts once however it was pieced together, and both sides of a corner or a door act.
    """
    count = 0
    for listed in range(first, last):
        k = members[listed]
        px, py = nearest_point(capsules, k, x, y)
        to_axis = max(length(x - px, y - py), f32(1e-9))
        distance = to_axis - capsules[k, 4]
        if distance < reach:
            nx, ny = (x - px) / to_axis, (y - py) / to_axis
            spot[count, 0], spot[count, 1] = x - distance * nx, y - distance * ny
            spot[count, 2], spot[count, 3], spot[count, 4] = nx, ny, distance
            count += 1
    found = 0
    while found < min(count - 1, SURFACES):
        nearest = found
        for row in range(found + 1, count):
            if spot[row, 4] < spot[nearest, 4]:
                nearest = row
        for column in range(5):
            spot[found, column], spot[nearest, column] = spot[nearest, column], spot[found, column]
        px, py, nx, ny = spot[found, 0], spot[found, 1], spot[found, 2], spot[found, 3]
        found += 1
        kept = found
        for row in range(found, count):
            if (spot[row, 0] - px) * nx + (spot[row, 1] - py) * ny > f32(0.03):
                for column in range(5):
                    spot[kept, column] = spot[row, column]
                kept += 1
        count = kept
    return min(count, SURFACES)


@inline
def _surfaces(near: Near, capsules: Array, i: Index, x: Real, y: Real, reach: Real) -> Index:
    return distinct_surfaces(near.spot, capsules, near.capsule, near.start[i], near.start[i + 1], x, y, reach)


@inline
def set_wall_forces(
    law: Law, crowd: Crowd, near: Near, people: Index, capsules: Array, total: Packed
) -> Index:
    """Also notes in `near.tight` who could reach the guard in one step, and gives their number."""
    tight = 0
    for listed in range(people):
        i = near.people[listed]
        x, y, radius = crowd.position[i, 0], crowd.position[i, 1], crowd.radius[i]
        surfaces = _surfaces(near, capsules, i, x, y, radius + law.wall_gap)
        if surfaces == 0:
            continue
        vx, vy = crowd.velocity[i, 0], crowd.velocity[i, 1]
        fx = fy = social_x = social_y = f32(0)
        for row in range(surfaces):
            nx, ny, overlap = near.spot[row, 2], near.spot[row, 3], radius - near.spot[row, 4]
            social = law.wall_repulsion * falloff(law, overlap)
            body_x, body_y = body_force(law, overlap, nx, ny, -vx, -vy)
            fx, fy = fx + body_x, fy + body_y
            social_x, social_y = social_x + social * nx, social_y + social * ny
        # Shying from walls neither holds a walker off a gap that they fit, nor shoots them out of it.
        ex, ey = crowd.heading[i, 0], crowd.heading[i, 1]
        along = social_x * ex + social_y * ey
        if along < 0 or vx * ex + vy * ey > crowd.speed[i]:
            social_x, social_y = social_x - along * ex, social_y - along * ey
        put_force(total, i, fx + social_x, fy + social_y)
        if near.spot[0, 4] < 2 * GUARD:
            near.tight[tight, 0], near.tight[tight, 1], near.tight[tight, 2] = i, x, y
            near.tight[tight, 3] = min(near.spot[0, 4], GUARD)
            tight += 1
    return tight


@inline
def keep_out(crowd: Crowd, near: Near, tight: Index, obstacles: Obstacles) -> None:
    """Take back any step that went into the guard. Forces alone do not stop a fast body at a thin wall."""
    for row in range(tight):
        i = int(near.tight[row, 0])
        if clearance(obstacles, crowd.position[i, 0], crowd.position[i, 1]) < near.tight[row, 3]:
            crowd.position[i, 0], crowd.position[i, 1] = near.tight[row, 1], near.tight[row, 2]
            crowd.velocity[i, 0] = crowd.velocity[i, 1] = 0


@kernel
def wall_touches(crowd: Crowd, near: Near, people: int, capsules: Array, touches: Array) -> int:
    """Fill rows of (person, surface point, overlap) for bodies that touch an obstacle, and count them."""
    count = 0
    for listed in range(people):
        i = near.people[listed]
        for row in range(
            _surfaces(near, capsules, i, crowd.position[i, 0], crowd.position[i, 1], crowd.radius[i])
        ):
            touches[count, 0], touches[count, 1], touches[count, 2] = i, near.spot[row, 0], near.spot[row, 1]
            touches[count, 3] = crowd.radius[i] - near.spot[row, 4]
            count += 1
    return count
