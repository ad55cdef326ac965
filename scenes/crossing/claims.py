"""What the crossing must reproduce."""

from collections.abc import Iterator

import numpy as np

from crowd.experiments.statistics import estimate
from crowd.measures.order import angle_between
from crowd.scene import Claim, Finding, Lab, Readouts, Setup
from crowd.settings import complete
from scenes.crossing.settings import SETTINGS
from scenes.crossing.simulation import Torus, predicted_angle

SEEDS = 12


def cross(seed: int, angle: float) -> Readouts:
    return Torus(Setup(complete(SETTINGS, {"angle": angle}), seed)).play(90).readouts()


def _crossings(lab: Lab, angle: float, seeds: int = SEEDS) -> list[Readouts]:
    return lab.map(cross, [(seed, angle) for seed in lab.seeds(seeds)])


def _direction(lab: Lab) -> Iterator[Finding]:
    for angle in (60, 90, 120, 180):
        runs, predicted = _crossings(lab, angle), predicted_angle(angle)
        misses = [angle_between(predicted, run["stripe_angle"] or 0) for run in runs]
        miss, clarity = float(np.mean(np.abs(misses))), estimate(run["stripe_clarity"] for run in runs)
        measured = f"{predicted + np.mean(misses):.1f}°, a run is off by {miss:.1f}°"
        yield Finding(f"stripes at a {angle}° crossing", measured, f"{predicted:g}° ± 6°", miss <= 6)
        yield Finding(f"their clarity at {angle}°", str(clarity), "at least 0.9", clarity.mean >= 0.9)


def _ease(lab: Lab) -> Iterator[Finding]:
    for name, least in (("efficiency", 0.95), ("segregation", 0.25)):
        found = estimate(run[name] for run in _crossings(lab, 90, 3 * SEEDS))  # stripes vary in width
        yield Finding(f"{name} at 90°", str(found), f"at least {least}", found.mean >= least)


CLAIMS = (
    Claim("X1", "Stripes lie at right angles to the bisector of the two directions", _direction),
    Claim("X2", "In stripes, two streams cross at almost full speed", _ease),
)
