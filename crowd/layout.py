"""What stands on the floor, in metres with y upwards. Immutable, so undo is a list of layouts."""

from msgspec import Struct

Point = tuple[float, float]
Ring = tuple[Point, ...]

WALL_THICKNESS = 0.2  # m


class Wall(Struct, frozen=True, forbid_unknown_fields=True):
    """A chain of straight pieces with round ends."""

    points: tuple[Point, ...]
    thickness: float = WALL_THICKNESS


class Pillar(Struct, frozen=True, forbid_unknown_fields=True):
    centre: Point
    radius: float = 0.6


class Exit(Struct, frozen=True, forbid_unknown_fields=True):
    """A line, or chain of lines: whoever crosses it is out. Closed, it is a wall."""

    points: tuple[Point, ...]
    open: bool = True


class Area(Struct, frozen=True, forbid_unknown_fields=True):
    """A polygon in which people start."""

    outline: Ring
    holes: tuple[Ring, ...] = ()


class Layout(Struct, frozen=True, forbid_unknown_fields=True):
    walls: tuple[Wall, ...] = ()
    pillars: tuple[Pillar, ...] = ()
    exits: tuple[Exit, ...] = ()
    areas: tuple[Area, ...] = ()

    def __add__(self, other: "Layout") -> "Layout":
        return Layout(
            self.walls + other.walls,
            self.pillars + other.pillars,
            self.exits + other.exits,
            self.areas + other.areas,
        )


def rectangle(width: float, height: float) -> Area:
    return Area(((0.0, 0.0), (width, 0.0), (width, height), (0.0, height)))
