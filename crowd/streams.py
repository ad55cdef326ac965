"""The simulation of the scenes in which two streams meet in a periodic world."""

from functools import cached_property

import numpy as np

from crowd.measures.order import efficiency
from crowd.models import AVOIDING
from crowd.models.model import Model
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

    def model_for(self, setup: Setup) -> Model:
        return AVOIDING[setup.settings["model"]](setup.settings)
