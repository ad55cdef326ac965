"""A square room with a door in the middle of its right-hand wall."""

from dataclasses import replace

from crowd.errors import InputError
from crowd.layout import Exit, Layout, Pillar, Wall, rectangle
from crowd.scene import Setup, without_layout
from crowd.walking import Emptying

ROOM_WALL = 0.02  # m; the paper's walls are lines, and round jambs clog less than sharp ones


def with_pillar_drawn(setup: Setup) -> Setup:
    """The same design, with the pillar of the settings as part of the layout."""
    settings = setup.settings
    if settings["pillar"] is None:
        return setup
    side = settings["room"]
    x, y = side - settings["pillar"], side / 2 + settings["pillar_offset"]
    if not (0 <= x <= side and 0 <= y <= side):
        raise InputError(
            f"The pillar would stand outside the {side:g} m room. "
            f"Use pillar up to {side:g} and pillar_offset within ±{side / 2:g}."
        )
    pillar = Layout(pillars=(Pillar((x, y), settings["pillar_radius"]),))
    return replace(setup.changed(pillar=None), layout=setup.layout + pillar)


def plain(setup: Setup) -> Setup:
    """The same room with nothing in it."""
    return without_layout(setup).changed(pillar=None)


class Room(Emptying):
    restarts = ("people", "room")

    def venue_for(self, setup: Setup) -> Layout:
        side, door = setup.settings["room"], setup.settings["door"]
        if door > side:
            raise InputError(
                f"A {door:g} m door is wider than the {side:g} m room. Use door up to {side:g}.",
                reason="door_too_wide",
            )
        # Walls stand outside the floor and clear of the door, so both have the size that was asked for.
        low, high = -ROOM_WALL / 2, side + ROOM_WALL / 2
        jambs = (high, (side - door) / 2 + low), (high, (side + door) / 2 - low)
        wall = Wall((jambs[0], (high, low), (low, low), (low, high), (high, high), jambs[1]), ROOM_WALL)
        return Layout(walls=(wall,), exits=(Exit(jambs),), areas=(rectangle(side, side),))

    def layout_for(self, setup: Setup) -> Layout:
        return super().layout_for(with_pillar_drawn(setup))
