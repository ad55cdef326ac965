"""A corridor whose ends are joined. Half the people walk each way."""

from collections.abc import Mapping

from crowd.layout import WALL_THICKNESS, Layout, Point, Wall, rectangle
from crowd.measures.order import lane_order
from crowd.scene import Readouts, Setup
from crowd.streams import TwoStreams


class Corridor(TwoStreams):
    restarts = ("people", "length", "width")

    def __init__(self, setup: Setup) -> None:
        self.period = (setup.settings["length"], 0.0)
        super().__init__(setup)

    def venue_for(self, setup: Setup) -> Layout:
        length, width = setup.settings["length"], setup.settings["width"]
        sides = (Wall(((0.0, y), (length, y))) for y in (-WALL_THICKNESS / 2, width + WALL_THICKNESS / 2))
        return Layout(walls=tuple(sides), areas=(rectangle(length, width),))

    def streams_for(self, setup: Setup) -> tuple[Point, ...]:
        return (1.0, 0.0), (-1.0, 0.0)

    def sample(self) -> Mapping[str, float]:
        order = lane_order(self.world.crowd.position[:, 1], self.sign, self.setup.settings["width"])
        return {"lane_order": order, "efficiency": self.efficiency}

    def readouts(self) -> Readouts:
        anybody = len(self.sign) > 0
        return {
            name: self.history.settled(name) if anybody else None for name in ("lane_order", "efficiency")
        }
