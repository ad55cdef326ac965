"""The simulation of the scenes in which two streams meet in a periodic world."""

from functools import cached_property

import numpy as np

from crowd.errors import InputError
from crowd.layout import Layout
from crowd.measures.order import efficiency
from crowd.models import AVOIDING
from crowd.physics.jit import Array, f32
from crowd.scene import Setup
from crowd.settings import Choice, Number
from crowd.walking import Walking

SPEED = Number(
    name="speed", about="Wished speed", unit="m/s", default=1.4, slider=(0.6, 2.5), step=0.1, limits=(0.1, 5)
)


def model_choice(default: str) -> Choice:
    return Choice(name="model", about="How people avoid each other", default=default, options=tuple(AVOIDING))


class TwoStreams(Walking):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.stream = self.world.crowd.goal.copy()  # kept also while the visitor steers somebody

    @cached_property
    def sign(self) -> Array:
        return np.asarray(1 - 2 * self.stream, f32)

    @property
    def efficiency(self) -> float:
        wished = np.array(self.world.streams, f32).take(self.stream, axis=0)
        return efficiency(self.world.crowd.velocity, wished, self.setup.settings["speed"])

    def layout_for(self, setup: Setup) -> Layout:
        drawn = setup.layout
        if drawn != Layout(drawn.walls, drawn.pillars):
            raise InputError(
                "This floor has no way out, and its layout may hold only walls and pillars. "
                "Remove the rest, or use the sandbox scene."
            )
        for axis, side in enumerate(self.period):
            if side and any(not -side / 2 <= point[axis] <= 1.5 * side for point in drawn.points()):
                raise InputError(
                    f"The layout lies off the floor, which runs from {'xy'[axis]} = 0 to {side:g} m. "
                    "Move it, or make the floor larger.",
                    reason="too_far",
                )
        return super().layout_for(setup)
