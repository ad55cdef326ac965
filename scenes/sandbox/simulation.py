"""Any place empties. The layout is the whole building."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from crowd.errors import InputError, NoRoom, TooManyPeople
from crowd.layout import Layout, Point
from crowd.physics.jit import Array, f32
from crowd.physics.obstacles import binned, solid_capsules
from crowd.physics.placing import scatter
from crowd.physics.state import GONE, INSIDE, Crowd, new_crowd
from crowd.scene import Readouts, Setup
from crowd.walking import Emptying
from scenes.sandbox.building import bounds_of, built, floor, polygon
from scenes.sandbox.seating import Seats

NOOKS = 0.1  # of the crowd; if more stand behind gaps too narrow for them, that is the design's fault to show
ERASED = 9999  # the number of an exit that is no more


def painted(setup: Setup) -> tuple[Point, ...]:
    """They are part of `people`; the others are scattered."""
    return setup.layout.people[: setup.settings["people"]]


def scattered(setup: Setup) -> int:
    return int(setup.settings["people"]) - len(painted(setup))


def needs_an_exit(setup: Setup) -> None:
    if not setup.layout.exits:
        raise InputError(
            "This plan has no exit, so nobody could leave. Open it in the window, place one with the Exit "
            "tool and save it; or give exits as the second collection of a nested WKT GEOMETRYCOLLECTION."
        )


class Place(Emptying):
    """The crowd's rows are the scattered people, and then the painted ones."""

    restarts = ()

    def __init__(self, setup: Setup) -> None:
        left, bottom, right, top = bounds_of(setup.layout)
        self.origin = float(round((left + right) / 2)), float(round((bottom + top) / 2))
        self.painted = list(painted(setup))
        super().__init__(setup)
        self._clear_nooks()

    def venue_for(self, setup: Setup) -> Layout:
        return built(setup.layout)

    def layout_for(self, setup: Setup) -> Layout:
        return self.venue_for(setup)

    @property
    def body(self) -> float:
        return 2 * self.model.radii[1]

    def populate(self, setup: Setup) -> Crowd:
        random, count = np.random.default_rng(setup.seed), scattered(setup)
        capsules = solid_capsules(self.layout_for(setup), self.origin)
        radius = random.uniform(*self.model.radii, size=count + len(self.painted))
        position = Seats(binned(capsules), self.body, np.zeros((0, 2))).seat(self._local(self.painted))
        if count:
            standing = np.column_stack([position, position, radius[count:]]).astype(f32)
            room = self._floor(setup)
            try:
                others = scatter(
                    room, binned(np.vstack([capsules, standing])), radius[:count], self.body, random
                )
            except TooManyPeople as crowded:
                raise TooManyPeople(len(radius), crowded.fit + len(position)) from None
            position = np.vstack([others, position])
        return new_crowd(position, radius, setup.settings["speed"])

    def _clear_nooks(self) -> None:
        """Nobody is scattered into a nook that they are too broad to have walked into."""
        world, crowd, count = self.world, self.world.crowd, scattered(self.setup)
        stuck = np.flatnonzero(crowd.shut_in[:count] & (world.routes.widest_at(crowd.position[:count]) > 0))
        if not 0 < len(stuck) <= max(NOOKS * count, 1):
            return
        room, random = self._floor(self.setup), np.random.default_rng(self.setup.seed)
        spots = random.uniform(room.bounds[:2], room.bounds[2:], (200 * len(stuck) + 2000, 2))
        spots = spots[shapely.contains_xy(room, spots) & (world.routes.widest_at(spots) >= self.body)]
        free = spots[
            Seats(world.obstacles, self.body, crowd.position).take_free(spots[: 40 * len(stuck) + 200])
        ]
        for column in (crowd.position, crowd.seen, crowd.rest):
            column[stuck[: len(free)]] = free[: len(stuck)]
        world.edit(self.layout)

    def _floor(self, setup: Setup) -> BaseGeometry:
        return shapely.transform(floor(setup.layout), lambda points: points - self.origin)

    def change(self, setup: Setup) -> bool:
        before = self.setup
        if scattered(setup) != scattered(before) or (
            scattered(setup) and setup.layout.areas != before.layout.areas
        ):
            return False
        self._check_blocks(setup.layout)
        # Whatever can fail comes first, so that a refusal changes nothing.
        crowd, spots = self._repainted(setup)
        if crowd is not None:
            self.world.check_reach(self.layout_for(setup), crowd.position)
        if not super().change(setup):
            return False
        self._renumber_exits(before.layout, setup.layout)
        if crowd is not None:
            self._admit(crowd, spots)
        return True

    def seats_near(self, spots: Array, reach: float) -> Seats:
        """With everybody seated who now stands within `reach` of the box round the spots."""
        crowd = self.world.crowd
        low, high = spots.min(axis=0) - reach, spots.max(axis=0) + reach
        near = (crowd.state != GONE) & ((crowd.position >= low) & (crowd.position <= high)).all(axis=1)
        return Seats(self.world.obstacles, self.body, crowd.position[near])

    def exit_counts(self, since: float = 0.0) -> Array:
        """How many have left by each exit, from a time on."""
        crowd, exits = self.world.crowd, len(self.layout.exits)
        used = crowd.goal[crowd.out_step >= max(since / self.dt, 0)]
        return np.bincount(used, minlength=exits)[:exits]

    def readouts(self) -> Readouts:
        return {**super().readouts(), "trapped": self.shut_in}

    def _local(self, spots: list[Point]) -> Array:
        return np.asarray(np.reshape(spots, (-1, 2)) - self.origin)

    def _check_blocks(self, layout: Layout) -> None:
        """A block's edge pushes people along, but it must not jump over them."""
        crowd, standing = self.world.crowd, set(map(id, self.setup.layout.walls))
        for wall in layout.walls:
            if wall.solid and id(wall) not in standing:
                x, y = (crowd.position[crowd.state == INSIDE] + np.array(self.origin)).T
                if shapely.contains_xy(polygon(wall.points), x, y).any():
                    raise NoRoom("That would leave somebody inside a block. Move it more slowly.")

    def _repainted(self, setup: Setup) -> tuple[Crowd | None, list[Point]]:
        """The people who have just been painted in, and their spots; None if the painting is the same."""
        if painted(setup) == painted(self.setup):
            return None, []
        known = set(self.painted)
        spots = [spot for spot in painted(setup) if spot not in known]
        position = self._local(spots)
        if spots:
            position = self.seats_near(position, 4.0).seat(position)
        random = np.random.default_rng((setup.seed, len(self.painted)))
        return new_crowd(position, random.uniform(*self.model.radii, size=len(spots)), 0.0), spots

    def _admit(self, newcomers: Crowd, spots: list[Point]) -> None:
        wanted = set(painted(self.setup))
        kept = np.array([True] * scattered(self.setup) + [spot in wanted for spot in self.painted], bool)
        self.painted = [spot for spot in self.painted if spot in wanted] + spots
        columns = zip(self.world.crowd, newcomers, strict=True)
        self.world.recast(Crowd(*(np.concatenate([old[kept], new]) for old, new in columns)))
        self.model = self.model_for(self.setup)
        self._set_speeds()

    def _renumber_exits(self, before: Layout, after: Layout) -> None:
        """Those who have left stay counted for their own exit when another is erased or put back."""
        if len(before.exits) != len(after.exits):
            crowd = self.world.crowd
            numbers = [after.exits.index(way) if way in after.exits else ERASED for way in before.exits]
            out = crowd.state != INSIDE
            crowd.goal[out] = np.array([*numbers, ERASED]).take(crowd.goal[out], mode="clip")
