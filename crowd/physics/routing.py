"""Travel-time fields that lead round obstacles: one for each exit, or for each stream of a periodic world."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from crowd.errors import InputError
from crowd.layout import Point
from crowd.physics.jit import Array, f32
from crowd.physics.marching import UNIT, Field, march, new_front
from crowd.physics.obstacles import extent
from crowd.physics.state import Crowd
from crowd.physics.survey import find_gaps, measure_clearance, narrow

FINEST, COARSEST = 0.1, 0.25  # m between nodes; the coarsest still threads a 0.4 m gap at any angle
FINE_NODES = 250_000  # over all goals, beyond which the lattice coarsens
MAX_NODES = 50_000_000  # over all goals, at 8 bytes each
SHYNESS = 0.5  # m; nearer to a surface than this, a route costs more
MARGIN = 1.0  # m of lattice round everything
EASY_FIT = 0.02  # m; a gap this much wider than the largest body counts as open


class Routes(NamedTuple):
    corner: Array  # (2,) m, of node (0, 0)
    spacing: float  # m
    links: Array  # (2, rows, columns) mm of free width to the right and upwards
    cost: Array  # (goals, rows, columns), and the next two as in `Field`
    width: Array
    direction: Array
    mouth: Array  # (goals,) m across each exit

    def cost_at(self, crowd: Crowd) -> Array:
        """How far each person is from their goal, in metres."""
        if not len(self.cost):
            return np.zeros(len(crowd.goal))
        column, row = np.rint((crowd.position - self.corner) / self.spacing).astype(int).T
        return np.asarray(
            self.cost.take(np.ravel_multi_index((crowd.goal, row, column), self.cost.shape, "clip"))
        )

    def widest_at(self, points: Array) -> Array:
        """The broadest body that can reach any goal from each point, in metres."""
        column, row = np.rint((points - self.corner) / self.spacing).astype(int).T
        nodes = np.ravel_multi_index((row, column), self.links.shape[1:], "clip")
        return np.asarray(self.width.reshape(-1, self.links[0].size)[:, nodes].max(axis=0, initial=0) / 1000)


def no_routes() -> Routes:
    return _blank(np.zeros(2), 1.0, 0, 2, 2, 0)


def _blank(corner: Array, spacing: float, goals: int, rows: int, columns: int, widest: int) -> Routes:
    shape = (goals, rows, columns)
    links = np.full((2, rows, columns), widest, np.uint16)
    return Routes(
        corner,
        spacing,
        links,
        np.zeros(shape, f32),
        np.zeros(shape, np.uint16),
        np.zeros((*shape, 2), np.int8),
        np.zeros(goals),
    )


@dataclass(frozen=True)
class Terrain:
    """All that routes depend on; it shares nothing with a running world, so another thread can solve it."""

    capsules: Array
    shunned: Array  # the capsules that routes keep their distance from
    low: Array  # (2,) m, corners of the region to cover
    high: Array
    body: float  # m, the widest
    exits: tuple[Array, ...] = ()  # each one's pieces; none for a closed exit
    streams: tuple[Point, ...] = ()

    def __post_init__(self) -> None:
        if self.nodes > MAX_NODES:
            width, height = self.high - self.low
            raise InputError(
                f"{width:.0f} × {height:.0f} m with {self.goals} exits is too much to route: floor area "
                f"times exits may be {MAX_NODES * COARSEST**2:,.0f} m². Use fewer exits or a smaller plan.",
                reason="too_large",
            )

    @property
    def goals(self) -> int:
        return len(self.exits) + len(self.streams)

    @cached_property
    def spacing(self) -> float:
        area = np.prod(self.high - self.low + 2 * MARGIN, dtype=float)
        return float(np.clip(np.sqrt(area * self.goals / FINE_NODES), FINEST, COARSEST))

    @cached_property
    def shape(self) -> tuple[int, int]:
        columns, rows = (self.high - self.low + 2 * MARGIN) // self.spacing + 2
        return int(rows), int(columns)

    @property
    def nodes(self) -> int:
        return self.goals * self.shape[0] * self.shape[1]

    def serves(self, other: "Terrain") -> bool:
        """Whether its routes will do for the other too."""
        mine, theirs = ((terrain.capsules, *terrain.exits) for terrain in (self, other))
        same = (self.streams, len(mine)) == (other.streams, len(theirs)) and all(
            map(np.array_equal, mine, theirs)
        )
        covers = (self.low <= other.low).all() and (self.high >= other.high).all()
        return bool(same and covers and self.body >= other.body)

    def solve(self) -> Routes:
        return self.surveyed()()

    def surveyed(self) -> Callable[[], Routes]:
        """Measure the lattice. What is left to do is all kernels, which leave the interpreter to others."""
        if not self.goals:
            return no_routes
        # Off any round number, so that no node lies exactly on a wall or on a line of symmetry.
        corner = self.low - MARGIN - self.spacing * np.array([0.4142, 0.4472])
        widest = round(1000 * (self.body + EASY_FIT))
        routes = _blank(corner, self.spacing, self.goals, *self.shape, widest)
        clearance = self._clearance(routes, self.capsules)
        self._narrow_links(routes, clearance)
        if len(self.shunned) < len(self.capsules):
            clearance = self._clearance(routes, self.shunned)
        pace = self.spacing / np.clip(clearance.ravel() * f32(self.spacing / SHYNESS), f32(0.1), f32(1))
        passable = routes.links.copy()
        for goal, pieces in enumerate(self.exits):
            if len(pieces):
                routes.mouth[goal] = np.hypot(*np.ptp(pieces[:, :4].reshape(-1, 2), axis=0))
                # Whoever crosses an exit is out, so no way to another one leads through it.
                narrow(passable, _on_lattice(routes, pieces), len(pieces))
        fields = [
            Field(cost.ravel(), width.ravel(), direction.reshape(-1, 2))
            for cost, width, direction in zip(routes.cost, routes.width, routes.direction, strict=True)
        ]
        sources = [
            _stream_sources(routes, field, self.streams[goal], widest)
            if self.streams
            else _exit_sources(routes, field, self.exits[goal], pace)
            for goal, field in enumerate(fields)
        ]

        def spread() -> Routes:
            front = new_front(pace.size)
            for field, starts in zip(fields, sources, strict=True):
                march(field, starts, passable.reshape(2, -1), pace, self.shape[1], front)
            return routes

        return spread

    def _clearance(self, routes: Routes, capsules: Array) -> Array:
        reach = max(SHYNESS, self.body) / self.spacing
        clearance = np.full(self.shape, reach, f32)
        measure_clearance(clearance, _on_lattice(routes, capsules), reach)
        return clearance

    def _narrow_links(self, routes: Routes, clearance: Array) -> None:
        capsules = _on_lattice(routes, self.capsules)
        boxes = np.hstack(extent(capsules))
        order = np.argsort(boxes[:, 0], kind="stable")
        widest = (self.body + EASY_FIT) / self.spacing
        gaps = np.empty((64 * len(capsules), 5))
        while (count := find_gaps(capsules[order], boxes[order], clearance, widest, gaps)) < 0:
            gaps = np.empty((4 * len(gaps), 5))
        gaps[:count, 4] = np.rint(gaps[:count, 4] * 1000 * self.spacing)
        narrow(routes.links, gaps, count)
        narrow(routes.links, capsules * (1, 1, 1, 1, 0), len(capsules))
        solid = clearance < 0
        solid[[0, -1], :] = solid[:, [0, -1]] = True
        routes.links[:, solid] = 0
        routes.links[0, :, :-1][solid[:, 1:]] = 0
        routes.links[1, :-1][solid[1:]] = 0


def warm_up() -> None:
    """Compile or load the kernels that solve routes."""
    wall, door = np.array([[[0, 0, 1, 0, 0.1]], [[0, 1, 1, 1, 0]]], f32)
    Terrain(wall, wall, np.zeros(2), np.ones(2), 0.5, (door,)).solve()


def _on_lattice(routes: Routes, capsules: Array) -> Array:
    return np.asarray((capsules - np.array((*routes.corner, *routes.corner, 0))) / routes.spacing)


def _exit_sources(routes: Routes, field: Field, pieces: Array, pace: Array) -> Array:
    """Start the field at both ends of each link that passes through the exit."""
    if not len(pieces):
        return np.zeros(0, np.int64)
    lines = _on_lattice(routes, pieces)
    low, high = extent(lines)
    left, bottom = (low.min(axis=0) - 1).astype(int)
    right, top = (high.max(axis=0) + 2).astype(int)
    lines -= (left, bottom, left, bottom, 0)
    uncut = np.ones((2, top - bottom, right - left), np.uint16)
    narrow(uncut, lines, len(lines))
    distance = np.ones(uncut.shape[1:], f32)
    measure_clearance(distance, lines, 1.0)
    axis, row, column = np.nonzero(uncut == 0)
    width = np.tile(routes.links[axis, row + bottom, column + left], 2)
    row, column = np.append(row, row + axis), np.append(column, column + 1 - axis)
    nodes = (row + bottom) * routes.links.shape[2] + column + left
    np.maximum.at(field.width, nodes, width)
    field.cost[nodes] = distance[row, column] * pace[nodes]
    return np.unique(nodes[width > 0])


def _stream_sources(routes: Routes, field: Field, direction: Point, widest: int) -> Array:
    """Start a plane wave from the edges that a stream walks towards."""
    _, rows, columns = routes.links.shape
    inner = np.arange(rows * columns).reshape(rows, columns)[1:-1, 1:-1]
    ex, ey = direction
    edges = (inner[:, -1], ex), (inner[:, 0], -ex), (inner[-1], ey), (inner[0], -ey)
    nodes = np.unique(np.concatenate([edge for edge, outwards in edges if outwards > 1e-6]))
    ahead = (nodes % columns * ex + nodes // columns * ey) * routes.spacing
    field.cost[nodes], field.width[nodes] = ahead.max() - ahead, widest
    field.direction[nodes] = np.rint(UNIT * np.array(direction))
    return nodes
