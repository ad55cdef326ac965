"""Single-file walking: Bando et al. 1995, with the parameters of Seyfried et al. 2005.

dv/dt = (V(h) − v)/τ        V(h) = clamp((h − d0)/T, 0, v0)
"""

from typing import NamedTuple

from crowd.physics.jit import Array, Real, inline, kernel

STANDING_HEADWAY = 0.36  # m, d0
TIME_GAP = 1.06  # s, T
FREE_SPEED = 1.2  # m/s, v0
BODY_DEPTH = 0.30  # m; the model alone lets slow reactors walk into each other

THRESHOLD = TIME_GAP / 2  # s: on a long ring, slower reactions make even flow unstable
WAVE_ESTIMATE = -STANDING_HEADWAY / TIME_GAP  # m/s: one standing person sets off every T

# (people per metre, m/s), measured by Paetzke, Boltes & Seyfried 2023, doi 10.34735/ped.2021.5
REAL_PEOPLE = ((0.27, 1.04), (0.53, 0.98), (1.07, 0.65), (1.34, 0.40), (1.60, 0.35))


class Walkers(NamedTuple):
    """Each follows the next, and the last follows the first."""

    distance: Array  # m along the ring, laps included
    speed: Array  # m/s
    hesitation: Array  # s for which they still wish to stand


@inline
def _wished_speed(headway: Real) -> Real:
    return min(max((headway - STANDING_HEADWAY) / TIME_GAP, 0.0), FREE_SPEED)


@kernel
def wished_speed(headway: float) -> float:
    """V(h) in m/s."""
    speed: float = _wished_speed(headway)
    return speed


@kernel
def walk(walkers: Walkers, length: float, reaction: float, dt: float, steps: int) -> float:
    """Take `steps` steps of semi-implicit Euler, and return the least headway met."""
    distance, speed, hesitation = walkers
    people = len(distance)
    closest = length
    for _ in range(steps):
        for i in range(people):
            ahead = distance[i + 1] if i + 1 < people else distance[0] + length
            headway = ahead - distance[i]
            wished = 0.0 if hesitation[i] > 0 else _wished_speed(headway)
            relaxed = speed[i] + (wished - speed[i]) * dt / reaction
            speed[i] = min(relaxed, max(0.0, headway - BODY_DEPTH) / dt)
            closest = min(closest, headway)
        for i in range(people):
            distance[i] += speed[i] * dt
            hesitation[i] = max(0.0, hesitation[i] - dt)
    return closest
