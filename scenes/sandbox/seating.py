"""Where painted people stand: on their spots or, if those are taken, as near as there is room."""

import math
from collections import defaultdict
from collections.abc import Iterable
from itertools import product

import numpy as np

from crowd.errors import NoRoom
from crowd.physics.jit import Array
from crowd.physics.obstacles import Obstacles, clearances

_TURNS = np.arange(1, 4000)
_SPIRAL = 0.2 * np.sqrt(_TURNS)[:, None] * np.column_stack([np.cos(2.4 * _TURNS), np.sin(2.4 * _TURNS)])
_STRIDE = 0.1  # m between the looks for a wall on the way to another spot


class Seats:
    """The spots that are taken, by bodies up to `body` metres wide."""

    def __init__(self, obstacles: Obstacles, body: float, taken: Array) -> None:
        self.obstacles, self.body = obstacles, body
        self._cells: dict[tuple[int, int], list[list[float]]] = defaultdict(list)
        for spot in taken.tolist():
            self._take(spot)

    def take_free(self, spots: Array) -> list[int]:
        """Take those that are free, in turn, and give their indices."""
        clear = np.flatnonzero(clearances(self.obstacles, spots) >= self.body / 2).tolist()
        return [k for k in clear if self._try(spots[k].tolist())]

    def seat(self, spots: Array) -> Array:
        """A place for each."""
        places = spots.copy()
        for k in np.setdiff1d(np.arange(len(spots)), self.take_free(spots)):
            places[k] = next((spot for spot in self._around(spots[k]) if self._try(spot)), math.nan)
            if math.isnan(places[k, 0]):
                raise NoRoom("The painted people have nowhere to stand. Erase some, or give them room.")
        return places

    def _around(self, spot: Array) -> Iterable[list[float]]:
        """Outwards, and not through a wall unless the spot is in one."""
        others = spot + _SPIRAL
        in_wall = clearances(self.obstacles, spot[None])[0] < _STRIDE
        for other in others[clearances(self.obstacles, others) >= self.body / 2].tolist():
            if self._is_free(other):
                way = np.linspace(spot, other, int(math.dist(spot, other) / _STRIDE) + 2)
                if in_wall or clearances(self.obstacles, way).min() > _STRIDE / 2:
                    yield other

    def _cell(self, spot: list[float]) -> tuple[int, int]:
        return int(spot[0] // self.body), int(spot[1] // self.body)

    def _is_free(self, spot: list[float]) -> bool:
        column, row = self._cell(spot)
        cells = product(range(column - 1, column + 2), range(row - 1, row + 2))
        return all(math.dist(spot, other) >= self.body for cell in cells for other in self._cells[cell])

    def _take(self, spot: list[float]) -> None:
        self._cells[self._cell(spot)].append(spot)

    def _try(self, spot: list[float]) -> bool:
        if free := self._is_free(spot):
            self._take(spot)
        return free
