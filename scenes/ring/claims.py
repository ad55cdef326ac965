"""What the ring must reproduce."""

import math
from collections.abc import Iterator

import numpy as np

from crowd.scene import Claim, Finding, Lab, Setup
from crowd.settings import Value, complete
from scenes.ring.model import FREE_SPEED, TIME_GAP
from scenes.ring.settings import SETTINGS
from scenes.ring.simulation import VISIBLE_SPREAD, Ring


def _start(seed: int, **settings: Value) -> Ring:
    return Ring(Setup(complete(SETTINGS, settings), seed))


def run(seed: int, people: int, reaction: float) -> tuple[float, float, float | None, float]:
    """Mean speed, its spread, the wave's speed and the least headway of five minutes."""
    ring = _start(seed, people=people, reaction=reaction).play(300)
    settled = ring.history.settled
    return settled("mean_speed"), settled("speed_spread"), ring.readouts()["wave_speed"], ring.closest


def growth_rate(seed: int, reaction: float, waves: int = 1) -> float:
    """Per second, of a faint ripple with that many crests round the ring."""
    ring = _start(seed, reaction=reaction, jitter=1e-6)
    early, late = (abs(np.fft.rfft(ring.play(30).walkers.speed)[waves]) for _ in range(2))
    return math.log(late / early) / 30


def threshold(seed: int) -> float:
    """The reaction time at which the longest ripple neither grows nor fades, by bisection."""
    calm, unstable = 0.2, 1.0
    while unstable - calm > 1e-4:
        middle = (calm + unstable) / 2
        calm, unstable = (calm, middle) if growth_rate(seed, middle) > 0 else (middle, unstable)
    return (calm + unstable) / 2


def _instability(lab: Lab) -> Iterator[Finding]:
    (seed,) = lab.seeds(1)
    (measured,) = lab.map(threshold, [(seed,)])
    exact = TIME_GAP / (1 + math.cos(math.tau / 26))
    yield Finding(
        "reaction time at which ripples grow",
        f"{measured:.3f} s",
        f"{exact:.3f} s ± 1%",
        abs(measured / exact - 1) <= 0.01,
    )
    runs = lab.map(run, [(seed, people, 0.3) for people in range(6, 87, 4)])
    worst = max(spread for _, spread, _, _ in runs)
    yield Finding(
        "largest spread of speeds at 0.3 s, 6 to 86 people",
        f"{worst:.4f} m/s",
        f"under {VISIBLE_SPREAD} m/s",
        worst < VISIBLE_SPREAD,
    )


def _waves(lab: Lab) -> Iterator[Finding]:
    runs = lab.map(run, [(seed, 26, 0.9) for seed in lab.seeds(16)])
    speeds = np.array([wave or 0.0 for _, _, wave, _ in runs])
    yield Finding(
        "wave speed at 0.9 s, 16 runs",
        f"{speeds.mean():.3f} m/s ({speeds.min():.3f} to {speeds.max():.3f})",
        "-0.3 to -0.2 m/s",
        bool(-0.3 <= speeds.mean() <= -0.2),
    )


def _free_walking(lab: Lab) -> Iterator[Finding]:
    reactions = (0.3, 0.6, 0.9, 1.2, 1.6, 2.0)
    free = lab.map(run, [(seed, 15, reaction) for seed in lab.seeds(4) for reaction in reactions])
    waves = sum(spread >= VISIBLE_SPREAD for _, spread, _, _ in free)
    slowest = min(speed for speed, _, _, _ in free)
    yield Finding("runs of 15 people with a wave", f"{waves} of {len(free)}", "none", waves == 0)
    yield Finding(
        "their lowest mean speed", f"{slowest:.3f} m/s", f"{FREE_SPEED} m/s ± 1%", slowest > 0.99 * FREE_SPEED
    )
    crowded = lab.map(run, [(seed, people, 2.0) for seed in lab.seeds(4) for people in (26, 45)])
    closest = min(headway for _, _, _, headway in free + crowded)
    yield Finding("least headway, jams at 2 s included", f"{closest:.3f} m", "over 0 m", closest > 0)


CLAIMS = (
    Claim("R1", "Even flow turns unstable when reacting takes half the time gap", _instability),
    Claim("R2", "Stop-and-go waves run backwards at 0.2 to 0.3 m/s", _waves),
    Claim("R3", "With room to walk freely no wave forms, and nobody ever overtakes", _free_walking),
)
