"""Finding the few straight pieces, among thousands, that lie near a place."""

from collections.abc import Sequence

import numpy as np

from crowd.layout import Point
from crowd.physics.jit import Array


class Pieces:
    """The straight pieces of some chains of points, for asking about all at once."""

    def __init__(self, chains: Sequence[tuple[Point, ...]]) -> None:
        chains = [chain * 2 if len(chain) == 1 else chain for chain in chains]
        points = np.array([point for chain in chains for point in chain], float).reshape(-1, 2)
        owner = np.repeat(np.arange(len(chains)), [len(chain) for chain in chains])
        joined = np.flatnonzero(owner[:-1] == owner[1:])
        self.start, self.end, self.owner = points[joined], points[joined + 1], owner[joined]
        self.low, self.high = np.minimum(self.start, self.end), np.maximum(self.start, self.end)

    def near(self, points: Sequence[Point], reach: float) -> Array:
        """The pieces whose boxes come within `reach` of the box round the points."""
        (left, bottom), (right, top) = np.min(points, axis=0) - reach, np.max(points, axis=0) + reach
        (x0, y0), (x1, y1) = self.low.T, self.high.T
        return np.flatnonzero((x0 <= right) & (x1 >= left) & (y0 <= top) & (y1 >= bottom))
