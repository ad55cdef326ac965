"""What the room must reproduce."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from crowd.experiments.statistics import Estimate, estimate
from crowd.scene import Claim, Finding, Lab, Setup
from crowd.settings import Value
from scenes.evacuation.simulation import Room

SEEDS = 32
LONGEST = 900.0  # s
PAPER: dict[str, Value] = {
    "people": 200, "speed": 1.5, "door": 1.0, "room": 15.0, "friction": 1.0, "walkers": "classic",
    "pillar": None, "pillar_offset": 0.0, "pillar_radius": 0.6,
}  # fmt: skip


class FineRoom(Room):
    dt = 0.0005


class Emptied(NamedTuple):
    time: float | None
    flow: float | None
    burstiness: float  # the spread of the intervals between leavers, over their mean


def empty_room(room: type[Room], setup: Setup) -> Emptied:
    run = room(setup).play(LONGEST)
    intervals = np.diff(run.out_times)
    readouts = run.readouts()
    return Emptied(readouts["evacuation_time"], readouts["flow"], float(intervals.std() / intervals.mean()))


def runs(lab: Lab, room: type[Room] = Room, seeds: int = SEEDS, **settings: Value) -> list[Emptied]:
    return lab.map(empty_room, [(room, Setup(PAPER | settings, seed)) for seed in lab.seeds(seeds)])


def time(lab: Lab, **settings: Value) -> Estimate:
    return estimate(run.time for run in runs(lab, Room, SEEDS, **settings))


def ratio(what: str, top: Estimate, bottom: Estimate, low: float = 0, high: float = np.inf) -> Finding:
    """Never holds if a room did not empty."""
    value = top.mean / bottom.mean
    target = f"at least {low}" if high == np.inf else f"{low} to {high}" if low else f"at most {high}"
    holds = low <= value <= high and not (top.missing or bottom.missing)
    return Finding(what, f"{value:.2f} ({top} against {bottom})", target, holds)


def faster_is_slower(lab: Lab) -> Iterator[Finding]:
    times = {speed: time(lab, speed=speed) for speed in (1.0, 1.5, 2.0, 2.5, 3.0, 5.0)}
    best = min(times, key=lambda speed: times[speed].mean)
    curve = ", ".join(f"{speed:g}: {each.mean:.0f} s" for speed, each in times.items())
    all_out = not any(each.missing for each in times.values())
    yield Finding("quickest speed (m/s)", f"{best:g} ({curve})", "1.5 to 2.5", all_out and 1.5 <= best <= 2.5)
    yield ratio("T(5) / T(2)", times[5.0], times[2.0], low=1.2)


def friction_is_the_cause(lab: Lab) -> Iterator[Finding]:
    hurried, brisk = (time(lab, speed=speed, friction=0.0) for speed in (5.0, 2.0))
    yield ratio("T(5) / T(2) without friction", hurried, brisk, high=0.8)


def flow_through_the_door(lab: Lab) -> Iterator[Finding]:
    calm, hurried = runs(lab, speed=1.5), runs(lab, speed=5.0)
    flow = estimate(run.flow for run in calm)
    yield Finding("flow at 1.5 m/s (1/s)", str(flow), "1.4 to 2.0", 1.4 <= flow.mean <= 2.0)
    yield ratio("flow at 5 / at 1.5 m/s", estimate(run.flow for run in hurried), flow, high=0.85)
    bursts = (estimate(run.burstiness for run in group) for group in (hurried, calm))
    yield ratio("burstiness at 5 / at 1.5 m/s", next(bursts), next(bursts), low=1.2)
    yield ratio("T with a 2 m / a 1 m door", time(lab, door=2.0), time(lab), high=0.5)


def a_pillar_can_help(lab: Lab) -> Iterator[Finding]:
    for distance, low, high in ((1.3, 0, 0.92), (1.6, 1.0, np.inf), (4.0, 0.92, 1.08)):
        with_pillar, without = time(lab, speed=5.0, pillar=distance), time(lab, speed=5.0)
        yield ratio(f"T with a pillar at {distance:g} m / without", with_pillar, without, low, high)


def the_step_is_short_enough(lab: Lab) -> Iterator[Finding]:
    usual, fine = (estimate(run.time for run in runs(lab, room, 64, speed=5.0)) for room in (Room, FineRoom))
    yield ratio("T(5) at 2 ms / at 0.5 ms", usual, fine, 0.92, 1.08)


CLAIMS = (
    Claim("E1", "Hurrying empties the room more slowly.", faster_is_slower),
    Claim("E2", "Without friction, hurrying helps.", friction_is_the_cause),
    Claim("E3", "A hurried door passes fewer, in bursts; a wide one passes more.", flow_through_the_door),
    Claim("E4", "A pillar helps only in the right spot.", a_pillar_can_help),
    Claim("E5", "The result does not hang on the time step.", the_step_is_short_enough),
)
