"""Everyday walkers against measurements of real people, and the standard checks of evacuation models."""

from collections.abc import Iterator, Mapping

import numpy as np
import shapely

from crowd.experiments.statistics import estimate
from crowd.layout import Exit, Layout, Point, Wall, rectangle
from crowd.physics.state import INSIDE
from crowd.scene import Claim, Finding, Lab, Readouts, Setup
from crowd.settings import Value
from crowd.walking import Emptying, Walking
from scenes.evacuation.claims import ratio, runs
from scenes.evacuation.simulation import Room

CALM: dict[str, Value] = {"walkers": "everyday", "speed": 1.34}

# Door width in m: people, and their flow in 1/s. 1 m is the field's rule of thumb; the others are
# Liao et al. 2014 (doi 10.34735/ped.2009.6).
MEASURED_FLOW = {1.0: (200, 1.9), 2.4: (350, 6.07), 3.0: (350, 7.17), 5.0: (350, 13.82)}
# People per m²: speed in m/s, in a corridor 1.8 m wide. Zhang et al. 2011 (doi 10.34735/ped.2009.14).
MEASURED_SPEED = {0.50: 1.34, 1.68: 0.96, 2.46: 0.43}


class OneWay(Walking):
    """A corridor whose ends are joined."""

    period = (20.0, 0.0)
    WIDTH = 1.8

    def venue_for(self, setup: Setup) -> Layout:
        sides = tuple(Wall(((0, y), (self.period[0], y))) for y in (-0.1, self.WIDTH + 0.1))
        return Layout(walls=sides, areas=(rectangle(self.period[0], self.WIDTH),))

    def streams_for(self, setup: Setup) -> tuple[Point, ...]:
        return ((1.0, 0.0),)

    def sample(self) -> Mapping[str, float]:
        return {"speed": float(self.world.crowd.velocity[:, 0].mean())}

    def readouts(self) -> Readouts:
        return {"speed": self.history.settled("speed")}


class Course(Emptying):
    """The layout is the whole place."""

    def venue_for(self, setup: Setup) -> Layout:
        return setup.layout

    def layout_for(self, setup: Setup) -> Layout:
        return setup.layout


def corridor_speed(density: float, seed: int) -> float | None:
    people = round(density * OneWay.period[0] * OneWay.WIDTH)
    return OneWay(Setup(CALM | {"people": people}, seed)).play(60).readouts()["speed"]


def like_real_people(lab: Lab) -> Iterator[Finding]:
    for door, (people, real) in MEASURED_FLOW.items():
        flow = estimate(run.flow for run in runs(lab, Room, 8, door=door, people=people, **CALM))
        holds = abs(flow.mean / real - 1) <= 0.15
        yield Finding(f"flow through {door:g} m (1/s)", str(flow), f"{real} ± 15%", holds)
    for density, real in MEASURED_SPEED.items():
        speed = estimate(lab.map(corridor_speed, [(density, seed) for seed in lab.seeds(8)]))
        holds = abs(speed.mean - real) <= 0.2
        yield Finding(f"speed at {density:g} /m² (m/s)", str(speed), f"{real} ± 0.2", holds)


def time_over_40_m(seed: int) -> float:
    """With a run-up, so that the 40 m are walked at the wished 1 m/s."""
    hall = Wall(((43, -0.1), (-0.1, -0.1), (-0.1, 2.1), (43, 2.1)))
    layout = Layout((hall,), (), (Exit(((43, -0.1), (43, 2.1))),), (rectangle(1, 2),))
    walk = Course(Setup(CALM | {"people": 1, "speed": 1.0}, seed, layout))
    while walk.world.crowd.position[0, 0] < 3:
        walk.advance(5)
    start = walk.time
    return float(walk.play(100).out_times[0] - start)


def keeps_their_speed(lab: Lab) -> Iterator[Finding]:
    time = estimate(lab.map(time_over_40_m, [(seed,) for seed in lab.seeds(64)]))
    yield Finding("time over 40 m at 1 m/s (s)", str(time), "40 ± 1", abs(time.mean - 40) <= 1)


def strays_and_stragglers(seed: int) -> tuple[int, int]:
    """How many were ever off the floor of a 2 m corridor with a left turn, and how many did not arrive."""
    outline = ((10, 12), (10, 2), (0, 2), (0, 0), (12, 0), (12, 12))
    layout = Layout((Wall(outline, 0),), (), (Exit((outline[0], outline[-1])),), (rectangle(6, 2),))
    walk = Course(Setup(CALM | {"people": 20}, seed, layout))
    floor, crowd, strayed = shapely.Polygon(outline), walk.world.crowd, np.zeros(20, bool)
    while not walk.finished and walk.time < 120:
        walk.advance(10)
        on_the_way = (crowd.state == INSIDE) & (crowd.position[:, 1] < 12)
        strayed |= on_the_way & ~shapely.contains_xy(floor, crowd.position)
    return int(strayed.sum()), walk.remaining


def round_a_corner(lab: Lab) -> Iterator[Finding]:
    strays, stragglers = np.sum(lab.map(strays_and_stragglers, [(seed,) for seed in lab.seeds(8)]), axis=0)
    yield Finding("of 8 × 20, through a wall", str(strays), "0", strays == 0)
    yield Finding("of 8 × 20, not arrived", str(stragglers), "0", stragglers == 0)


def hall_time(all_open: bool, seed: int) -> float | None:
    """1,000 people in 30 × 20 m, with two 1 m doors in each long wall."""
    doors = [((x - 0.6, y), (x + 0.6, y)) for y in (-0.1, 20.1) for x in (7.5, 22.5)]
    walls = (
        Wall((doors[0][0], (-0.1, -0.1), (-0.1, 20.1), doors[2][0])),
        Wall((doors[1][1], (30.1, -0.1), (30.1, 20.1), doors[3][1])),
        Wall((doors[0][1], doors[1][0])),
        Wall((doors[2][1], doors[3][0])),
    )
    exits = tuple(Exit(door, all_open or k < 2) for k, door in enumerate(doors))
    layout = Layout(walls, (), exits, (rectangle(30, 20),))
    return Course(Setup(CALM | {"people": 1000}, seed, layout)).play(900).readouts()["evacuation_time"]


def half_the_exits(lab: Lab) -> Iterator[Finding]:
    two, four = (
        estimate(lab.map(hall_time, [(each, seed) for seed in lab.seeds(3)])) for each in (False, True)
    )
    yield ratio("T with two exits / with four", two, four, 1.7, 2.3)


CHECKS = (
    Claim("E6", "Everyday walkers match measurements of real people.", like_real_people),
    Claim("S1", "RiMEA / IMO test 1: a walker keeps their speed along a corridor.", keeps_their_speed),
    Claim("S6", "RiMEA / IMO test 6: twenty people round a corner, none through a wall.", round_a_corner),
    Claim("S9", "RiMEA / IMO test 9: closing two of four exits about doubles the time.", half_the_exits),
)
