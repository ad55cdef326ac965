"""The latest few snapshots of an array, for trails and for comparing now with a moment ago."""

import numpy as np

from crowd.physics.jit import Array


class Tape:
    """Keeps `kept` snapshots of one shape, in memory that never grows."""

    def __init__(self, kept: int, shape: tuple[int, ...]) -> None:
        self.recorded = 0  # snapshots so far, the forgotten ones included
        self._frames: Array = np.empty((kept, *shape), np.float32)

    def __len__(self) -> int:
        return min(self.recorded, len(self._frames))

    def add(self, snapshot: Array) -> None:
        self._frames[self.recorded % len(self._frames)] = snapshot
        self.recorded += 1

    def ago(self, snapshots: int) -> Array:
        """The snapshot taken that many before the latest, or the oldest there is."""
        back = min(snapshots, len(self) - 1)
        frame: Array = self._frames[(self.recorded - 1 - back) % len(self._frames)]
        return frame

    def latest(self, count: int) -> Array:
        """Up to `count` snapshots, oldest first."""
        first = self.recorded - min(count, len(self))
        return self._frames.take(np.arange(first, self.recorded), axis=0, mode="wrap")
