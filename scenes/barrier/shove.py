"""A short extra push from the back of the crowd, and the speed at which it is passed on."""

import numpy as np

from crowd.physics.jit import Array

FORCE = 600.0  # N for each person who shoves
DURATION = 0.2  # s
DEPTH = 0.7  # m of the crowd that shoves
WATCHED = 1.5  # s
FELT = 0.05  # m/s gained, from which a person counts as reached


class Shove:
    def __init__(self, time: float, x: Array, speed: Array) -> None:
        self.time = time
        self.shoving = x < x.min() + DEPTH
        self._x, self._speed = x.copy(), speed.copy()
        self._reached = np.full(len(x), np.inf)

    def watch(self, time: float, speed: Array) -> None:
        np.minimum(self._reached, time, out=self._reached, where=speed - self._speed > FELT)

    @property
    def speed(self) -> float | None:
        """In m/s, from when each person was reached. None until it has passed through a metre of people."""
        reached = np.isfinite(self._reached) & ~self.shoving
        if reached.sum() < 3 or np.ptp(self._x[reached]) < 1:
            return None
        slowness = float(np.polyfit(self._x[reached], self._reached[reached] - self.time, 1)[0])
        return 1 / slowness if slowness > 1e-3 else None
