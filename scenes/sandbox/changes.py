"""An edit in progress, drawn over a plan that is too intricate to draw afresh in every frame."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple, TypeVar

from crowd.layout import Layout, Wall
from crowd.ui.scenery import Scenery

Item = TypeVar("Item")


class Change(NamedTuple):
    gone: Layout
    new: Layout

    def draw(self, stage: Scenery) -> None:
        gone, new = self
        stage.walls(gone.walls, "line")
        stage.pillars(gone.pillars, "line")
        for way in (*gone.exits, *gone.doors):
            stage.line(way.points, "line", 6)
        stage.exits(new.exits)
        stage.layout(Layout(), new)
        for door in new.doors:
            stage.line(door.points, "amber", 6)


def change(before: Layout, after: Layout) -> Change:
    """Piece by piece, since one wall may be the whole outline."""
    walls = _lacking(before.walls, after.walls), _lacking(after.walls, before.walls)
    old, new = ({(ends, wall.thickness) for wall in each for ends in pairwise(wall.points)} for each in walls)
    return Change(
        *(
            Layout(
                tuple(Wall(*piece) for piece in pieces),
                _lacking(one.pillars, other.pillars),
                _lacking(one.exits, other.exits),
                doors=_lacking(one.doors, other.doors),
            )
            for pieces, one, other in ((old - new, before, after), (new - old, after, before))
        )
    )


def _lacking(items: Sequence[Item], others: Sequence[Item]) -> tuple[Item, ...]:
    """The items that are not among the others. An edit keeps the very objects that it leaves alone."""
    if items is others:
        return ()
    known = set(map(id, others))
    return tuple(item for item in items if id(item) not in known)
