"""What the barrier must reproduce."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from crowd.scene import Claim, Finding, Lab, Setup
from crowd.settings import complete
from scenes.barrier.pen import FILLING
from scenes.barrier.rails import THICKNESS
from scenes.barrier.settings import SETTINGS
from scenes.barrier.simulation import RAMP, Barrier

UNBREAKABLE = 1e6  # N/m
AT_REST = 2e-4  # m/s on average; a single line creeps along the pen's sides for minutes
PATIENCE = 600  # s


class Case(NamedTuple):
    people: int = 150
    push: float = 100.0
    bodies: str = "soft"
    width: float = 5.0
    second: float | None = None


class Rest(NamedTuple):
    forces: tuple[float, ...]  # N on each barrier, from the back to the front
    counts: tuple[int, ...]  # of the people who face each
    front_density: float


def rest(seed: int, case: Case) -> Rest:
    run = Barrier(Setup(complete(SETTINGS, {**case._asdict(), "strength": UNBREAKABLE}), seed)).play(2 * RAMP)
    while run.time < PATIENCE and np.abs(run.bodies().velocity[:, 0]).mean() > AT_REST:
        run.play(5)
    forces = np.mean([run.play(0.2).rails.load * case.width for _ in range(25)], axis=0)
    return Rest(tuple(forces), tuple(run.pen.counts), float(run.history["front_density"][-1]))


def _rests(lab: Lab, case: Case) -> list[Rest]:
    return lab.map(rest, [(seed, case) for seed in lab.seeds(4)])


def _sum_of_pushes(lab: Lab) -> Iterator[Finding]:
    cases = {
        "a single line of 20 at 100 N": Case(people=20, width=0.52),
        "the pen at 100 N": Case(),
        "the pen at 200 N": Case(push=200),
        "rigid bodies at 200 N": Case(push=200, bodies="rigid"),
    }
    for what, case in cases.items():
        force, pushed = np.mean([run.forces[-1] for run in _rests(lab, case)]), case.people * case.push
        yield Finding(what, f"{force:.0f} N", f"{pushed:.0f} N ± 3%", bool(abs(force / pushed - 1) <= 0.03))


def _squeeze(lab: Lab) -> Iterator[Finding]:
    soft, rigid = (
        float(np.mean([run.front_density for run in _rests(lab, Case(push=200, bodies=bodies))]))
        for bodies in ("soft", "rigid")
    )
    yield Finding("soft bodies in the front 2 m", f"{soft:.2f} /m²", "7 to 8 /m²", 7 <= soft <= 8)
    yield Finding("rigid bodies in the front 2 m", f"{rigid:.2f} /m²", "under 6 /m²", rigid < 6)


def _sharing(lab: Lab) -> Iterator[Finding]:
    alone = Case()
    halfway = alone.people / 2 / (FILLING * alone.width) + THICKNESS
    runs = _rests(lab, alone._replace(second=halfway))
    whole = np.mean([run.forces[-1] for run in _rests(lab, alone)])
    shares = np.mean([run.forces for run in runs], axis=0) / whole
    for name, share, count in zip(("second", "front"), shares, runs[0].counts, strict=True):
        yield Finding(
            f"{name} barrier, with {count} people behind it",
            f"{share:.1%} of a lone barrier's load",
            "half, within 5%",
            bool(abs(share / 0.5 - 1) <= 0.05),
        )


CLAIMS = (
    Claim("B1", "At rest the barrier carries everybody's push", _sum_of_pushes),
    Claim("B2", "Soft bodies are squeezed to densities that rigid ones hide", _squeeze),
    Claim("B3", "A second barrier with half the people behind it takes half the load", _sharing),
)
