import numpy as np
import pytest

from crowd.layout import Layout
from crowd.models import MODELS
from crowd.physics.state import UNGUIDED, new_crowd
from crowd.physics.world import World

DT = 0.002


class Walk:
    """A model and a world without a scene. People given a `heading` keep it; the rest make for an exit."""

    def __init__(self, name, position, velocity=0, heading=None, layout=None, period=(0.0, 0.0), **settings):
        self.crowd = crowd = new_crowd(position, np.full(len(position), 0.3), settings.get("speed", 1.4))
        crowd.velocity[:] = velocity
        if heading is not None:
            crowd.goal[:], crowd.heading[:] = UNGUIDED, heading
        self.model = MODELS[name](settings)
        crowd.top_speed[:] = self.model.top_speed(float(crowd.speed[0]))
        self.world = World(crowd, layout or Layout(), self.model.forces, dt=DT, period=period)

    def exact(self):
        """Without the millimetre by which people misjudge each other."""
        self.model.sight(self.world).misjudged[:] = 0
        return self

    def play(self, seconds, watch=lambda: None):
        for _ in range(round(seconds / self.model.interval)):
            self.model.decide(self.world)
            self.world.advance(round(self.model.interval / DT))
            if watch():
                break
        return self


@pytest.fixture(scope="session")
def walk():
    return Walk


@pytest.fixture(scope="session")
def scattered():
    """Positions a body apart on a jittered grid, velocities and headings."""

    def scatter(seed, side=6, spacing=1.1):
        random = np.random.default_rng(seed)
        sites = spacing * (np.indices((side, side)).reshape(2, -1).T + 0.5)
        position = sites + random.uniform(-0.5, 0.5, sites.shape) * (spacing - 0.62)
        angle = random.uniform(0, 2 * np.pi, len(sites))
        heading = np.column_stack([np.cos(angle), np.sin(angle)])
        return position, heading * random.uniform(0, 1.4, (len(sites), 1)), heading[::-1]

    return scatter
