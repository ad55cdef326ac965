"""Walls and pillars as capsules (a segment with a radius), binned for quick look-up."""

import itertools
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from crowd.errors import InputError
from crowd.layout import WALL_THICKNESS, Layout, Point
from crowd.physics.geometry import surface_distance
from crowd.physics.jit import Array, Index, Real, f32, inline, kernel

MAX_SEGMENTS = 20_000
MAX_EXTENT = 1000.0  # m
BIN = 1.5  # m
SIGHT = 1.7  # m; a bin lists every capsule this near to any point in it


class Obstacles(NamedTuple):
    capsules: Array  # (m, 5): ax, ay, bx, by, radius
    corner: Array  # (2,) m, of the first bin
    columns: int
    rows: int
    start: Array  # bin b lists members[start[b]:start[b + 1]]
    members: Array


def _pieces(points: tuple[Point, ...], radius: float) -> Iterable[tuple[float, ...]]:
    chain = points * 2 if len(points) == 1 else points
    return ((*a, *b, radius) for a, b in itertools.pairwise(chain))


def _local(rows: list[tuple[float, ...]], origin: Point) -> Array:
    if len(rows) > MAX_SEGMENTS:
        raise InputError(
            f"The layout has {len(rows)} pieces; the limit is {MAX_SEGMENTS}. Simplify it.",
            reason="too_many_pieces",
        )
    capsules = np.array(rows, np.float64).reshape(-1, 5) - (*origin, *origin, 0)
    if not (np.abs(capsules) <= MAX_EXTENT).all():
        raise InputError(
            f"The layout reaches further than {MAX_EXTENT:g} m. Check that it is in metres.", reason="too_far"
        )
    return capsules.astype(f32)


def solid_capsules(layout: Layout, origin: Point) -> Array:
    rows = [piece for wall in layout.walls for piece in _pieces(wall.points, wall.thickness / 2)]
    rows += [
        piece for way in layout.exits if not way.open for piece in _pieces(way.points, WALL_THICKNESS / 2)
    ]
    rows += [(*pillar.centre, *pillar.centre, pillar.radius) for pillar in layout.pillars]
    return _local(rows, origin)


def exit_lines(layout: Layout, origin: Point) -> tuple[Array, Array]:
    """The pieces of the open exits, and for each the index of its exit in the layout."""
    pieces = [
        (k, piece) for k, way in enumerate(layout.exits) if way.open for piece in _pieces(way.points, 0)
    ]
    return _local([piece for _, piece in pieces], origin), np.array([k for k, _ in pieces], np.int32)


def tiled(capsules: Array, period: Point) -> Array:
    """With their images in the neighbouring copies of a periodic world."""
    shifts = itertools.product(*[(0, -side, side) if side else (0,) for side in period])
    return np.concatenate([capsules + np.array((x, y, x, y, 0), f32) for x, y in shifts])


def extent(capsules: Array) -> tuple[Array, Array]:
    """The lower and upper corners of each capsule's box."""
    a, b, radius = capsules[:, 0:2], capsules[:, 2:4], capsules[:, 4:]
    return np.minimum(a, b) - radius, np.maximum(a, b) + radius


def binned(capsules: Array, sight: float = SIGHT) -> Obstacles:
    low, high = extent(capsules if len(capsules) else np.zeros((1, 5), f32))
    corner = low.min(axis=0) - f32(sight)
    columns, rows = ((high.max(axis=0) + sight - corner) // BIN + 1).astype(int).tolist()
    first = ((low - sight - corner) // BIN).clip(0)
    last = np.minimum((high + sight - corner) // BIN, (columns - 1, rows - 1))
    boxes = np.hstack([first, last]).astype(np.int64)
    start = np.zeros(columns * rows + 1, np.int32)
    obstacles = Obstacles(capsules, corner, columns, rows, start, np.empty(0, np.int32))
    _enter(obstacles, boxes, float(sight))
    np.cumsum(start, out=start)
    obstacles = obstacles._replace(members=np.empty(start[-1], np.int32))
    _enter(obstacles, boxes, float(sight))
    return obstacles


@kernel
def _enter(obstacles: Obstacles, boxes: Array, sight: float) -> None:
    """Count each bin's capsules or, given room for the members, fill each bin from its end."""
    capsules, corner, columns, _, start, members = obstacles
    for k in range(len(capsules)):
        for row in range(boxes[k, 1], boxes[k, 3] + 1):
            for column in range(boxes[k, 0], boxes[k, 2] + 1):
                x, y = f32(corner[0] + (column + 0.5) * BIN), f32(corner[1] + (row + 0.5) * BIN)
                if surface_distance(capsules, k, x, y) > sight + 0.71 * BIN:
                    continue
                here = row * columns + column
                if len(members):
                    start[here] -= 1
                    members[start[here]] = k
                else:
                    start[here] += 1


@inline
def nearby(obstacles: Obstacles, x: Real, y: Real) -> tuple[Index, Index]:
    """The range of `members` that holds every capsule within SIGHT of a point."""
    column, row = (x - obstacles.corner[0]) * f32(1 / BIN), (y - obstacles.corner[1]) * f32(1 / BIN)
    if not (0 <= column < obstacles.columns and 0 <= row < obstacles.rows):
        return np.int32(0), np.int32(0)
    here = int(row) * obstacles.columns + int(column)
    return obstacles.start[here], obstacles.start[here + 1]


@inline
def clearance(obstacles: Obstacles, x: Real, y: Real) -> Real:
    """The distance to the nearest surface, up to SIGHT; negative inside an obstacle."""
    least = f32(SIGHT)
    first, last = nearby(obstacles, x, y)
    for member in range(first, last):
        least = min(least, surface_distance(obstacles.capsules, obstacles.members[member], x, y))
    return least


def clearances(obstacles: Obstacles, points: Array) -> Array:
    result = np.empty(len(points), f32)
    _clearances(obstacles, np.ascontiguousarray(points, f32), result)
    return result


@kernel
def _clearances(obstacles: Obstacles, points: Array, result: Array) -> None:
    for i in range(len(points)):
        result[i] = clearance(obstacles, points[i, 0], points[i, 1])
