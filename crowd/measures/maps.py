"""Quantities spread over the floor."""

import numpy as np

from crowd.physics.jit import Array, f32

FINEST = 0.25  # m, the side of a cell
MOST_CELLS = 240  # along the longer side
BLUR = 0.6  # m, the standard deviation over which each person is spread


class FloorMap:
    """Sums what people carry into square cells. Its first row is the least y."""

    def __init__(self, bounds: tuple[float, float, float, float]) -> None:
        left, bottom, right, top = bounds
        self.cell = max(max(right - left, top - bottom) / MOST_CELLS, FINEST)
        rows, columns = int((top - bottom) / self.cell) + 1, int((right - left) / self.cell) + 1
        self.bounds = left, bottom, left + columns * self.cell, bottom + rows * self.cell
        self.sums = np.zeros((rows, columns), f32)

    def add(self, points: Array, amounts: Array | float = 1.0) -> None:
        rows, columns = self.sums.shape
        column, row = (np.floor((points[:, axis] - self.bounds[axis]) / self.cell) for axis in range(2))
        within = (column >= 0) & (column < columns) & (row >= 0) & (row < rows)
        cells = (row * columns + column)[within].astype(np.intp)
        np.add.at(self.sums.ravel(), cells, np.broadcast_to(f32(amounts), len(points))[within])

    def spread_over(self, bounds: tuple[float, float, float, float]) -> "FloorMap":
        """A map of a larger floor, with the same sums."""
        wider, (row, column) = FloorMap(bounds), np.nonzero(self.sums)
        wider.add(
            (np.column_stack([column, row]) + 0.5) * self.cell + self.bounds[:2], self.sums[row, column]
        )
        return wider

    def per_square_metre(self) -> Array:
        """Smoothed: each round of 1-2-1 adds half a cell squared to the variance."""
        smooth = self.sums / f32(self.cell**2)
        for _ in range(2 * max(round(2 * (BLUR / self.cell) ** 2), 1)):
            wider = np.pad(smooth, ((1, 1), (0, 0)), "edge")
            smooth = ((wider[:-2] + wider[2:]) / 4 + smooth / 2).T
        return smooth
