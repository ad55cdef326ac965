"""Barriers that span the pen, bend under their load and give way at their strength.

Each is a damped beam with one shape, held at both ends. Per metre of its length:

    face(y) = x + δ sin(π y / width)        c dδ/dt = load − strength × δ/δ_max
"""

import math
from typing import NamedTuple

import numpy as np

from crowd.physics.jit import Array, kernel
from crowd.physics.state import MASS

THICKNESS = 0.1  # m
MOST_BEND = 0.25  # m, δ_max: reached at the barrier's strength
DAMPING = 4000.0  # kg/s per metre, c


class Rails(NamedTuple):
    """One row per barrier, from the back of the pen to the front."""

    x: Array  # m, of the face that the crowd leans on, unbent
    bend: Array  # m, δ
    load: Array  # N/m along the pen
    broke_at: Array  # s; infinite while it stands
    ahead: Array  # for each person: the barrier that they face, or the number of barriers for none
    pressed: Array  # for each person: N from that barrier


def new_rails(x: list[float], ahead: Array) -> Rails:
    count = len(x)
    return Rails(
        np.array(x), np.zeros(count), np.zeros(count), np.full(count, math.inf), ahead, np.zeros(len(ahead))
    )


def face(rails: Rails, rail: int | Array, y: Array, width: float) -> Array:
    bent: Array = rails.x[rail] + rails.bend[rail] * np.sin(np.pi * y / width)
    return bent


@kernel
def press(
    rails: Rails,
    position: Array,
    radius: Array,
    acceleration: Array,
    stiffness: float,
    strength: float,
    width: float,
    time: float,
    dt: float,
) -> None:
    """One step of the barriers. Writes what they do to each person into `acceleration`."""
    count, wave = len(rails.x), math.pi / width
    for rail in range(count):
        rails.load[rail] = 0
    for i in range(len(radius)):
        x, y = position[i, 0], position[i, 1]
        fx = fy = rails.pressed[i] = 0.0
        while rails.ahead[i] < count and rails.broke_at[rails.ahead[i]] <= time:
            rails.ahead[i] += 1
        # Knowing who is on which side means that no load can squeeze somebody through.
        for rail in range(count):
            side = 1.0 if rail >= rails.ahead[i] else -1.0
            plane = rails.x[rail] if side > 0 else rails.x[rail] + THICKNESS
            if rails.broke_at[rail] <= time or side * (x - plane) + radius[i] < -2 * MOST_BEND:
                continue
            overlap = radius[i] + side * (x - plane - rails.bend[rail] * math.sin(wave * y))
            push = side * stiffness * max(overlap, 0.0)
            fx -= push
            fy += push * rails.bend[rail] * wave * math.cos(wave * y)
            rails.load[rail] += push / width
            rails.pressed[i] += max(push, 0.0)
        acceleration[i, 0], acceleration[i, 1] = fx / MASS, fy / MASS
    for rail in range(count):
        if rails.broke_at[rail] > time:
            # Implicit in the beam's own spring, which is very stiff in a very strong barrier.
            yielding = rails.bend[rail] + dt * rails.load[rail] / DAMPING
            rails.bend[rail] = yielding / (1 + dt * strength / (MOST_BEND * DAMPING))
            if rails.bend[rail] >= MOST_BEND:
                rails.broke_at[rail] = time
