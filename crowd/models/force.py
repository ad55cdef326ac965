"""Helbing & Molnár, Phys. Rev. E 51, 4282 (1995): people keep out of each other's next strides.

a = −w ∇ V0 exp(−b/σ)        2b = √((|d| + |d − s|)² − |s|²)        w = λ + (1 − λ)(1 + cos φ)/2
"""

import math

import numpy as np

from crowd.models.avoiding import Avoiding
from crowd.models.percept import CIRCLE, Percept, Shape
from crowd.models.sight import AX, AY, VX, VY, Sight, X, Y, capped, decay, look, padded
from crowd.physics.geometry import length
from crowd.physics.jit import Array, Real, f32, inline, kernel
from crowd.physics.noise import gaussians
from crowd.physics.state import MASS, Forces
from crowd.physics.world import World

STRENGTH = f32(2.1)  # V0, m²/s²
SOFTNESS = f32(0.3)  # σ, m
STRIDE = f32(2.0)  # s
THINNEST = f32(0.01)  # m, the least b
RANGE = f32(4.0)  # m
WALL_PUSH, WALL_DECAY = 50.0, 0.2  # U0/R in m/s² at the body's centre, and R in m
INTERVAL = 0.04  # s
JOSTLE = 0.1 / math.sqrt(INTERVAL)  # m/s² per axis


@kernel
def view_weight(isotropy: Real, cosine: Real) -> Real:
    return isotropy + (f32(1) - isotropy) * (f32(1) + cosine) * f32(0.5)


@kernel
def semi_minor_axis(near: Real, far: Real, stride_squared: Real) -> Real:
    """b, from the distances to the other person and to the end of their stride."""
    return math.sqrt(max(((near + far) * (near + far) - stride_squared) * f32(0.25), THINNEST * THINNEST))


@inline
def _repulsion(
    dx: Real, dy: Real, sx: Real, sy: Real, ex: Real, ey: Real, isotropy: Real
) -> tuple[Real, Real]:
    qx, qy = dx - sx, dy - sy
    near, far = max(length(dx, dy), f32(1e-6)), max(length(qx, qy), f32(1e-6))
    b = semi_minor_axis(near, far, sx * sx + sy * sy)
    w = view_weight(isotropy, -(dx * ex + dy * ey) / near)
    size = w * STRENGTH / SOFTNESS * decay(b / SOFTNESS) * (near + far) / (f32(4) * b)
    return capped(size * (dx / near + qx / far), size * (dy / near + qy / far))


@kernel
def _choose(
    sight: Sight, heading: Array, isotropy: Real, seed: int, step: int, first: int, last: int, steer: Array
) -> int:
    seen, count = sight.seen, np.uint64(0)
    for place in range(first, last):
        i = sight.grid.person[place]
        ex, ey = heading[i, 0], heading[i, 1]
        count = look(sight, place, RANGE)
        total_x = total_y = f32(0)
        for k in range(padded(seen, count)):
            sx, sy = STRIDE * seen[VX, k], STRIDE * seen[VY, k]
            ax, ay = _repulsion(-seen[X, k], -seen[Y, k], sx, sy, ex, ey, isotropy)
            seen[AX, k], seen[AY, k] = ax, ay
            total_x, total_y = total_x + ax, total_y + ay
        jostle_x, jostle_y = gaussians(seed, step, i)
        steer[i, 0], steer[i, 1] = total_x + JOSTLE * jostle_x, total_y + JOSTLE * jostle_y
    return int(count)


class Force(Avoiding):
    published = "1995-05"
    equations = (
        r"\mathbf{a} = -w\,\nabla\, V_0\, e^{-b/\sigma}",
        r"w = \lambda + (1-\lambda)\,(1+\cos\varphi)/2",
        r"2b = \sqrt{(|\mathbf{d}| + |\mathbf{d}-\mathbf{s}|)^2 - |\mathbf{s}|^2}",
    )
    interval = INTERVAL
    reach = float(RANGE)

    @property
    def isotropy(self) -> Real:
        return f32(self.settings.get("isotropy", 0.0))

    @property
    def forces(self) -> Forces:
        at_touch = MASS * WALL_PUSH * math.exp(-sum(self.radii) / 2 / WALL_DECAY)
        return Forces(repulsion=0.0, wall_repulsion=at_touch, decay=WALL_DECAY, noise=0.0)

    def choose(self, world: World, sight: Sight, first: int, last: int, choices: Array) -> int:
        return _choose(
            sight, world.crowd.heading, self.isotropy, world.seed, world.steps, first, last, choices
        )

    def picture(self, world: World, person: int, seen: Array, choice: Array) -> Percept:
        """The fan w(φ), and for those who push hardest the ellipse of equal b on which the walker stands."""
        heading, push = world.crowd.heading[person], np.hypot(seen[AX], seen[AY])
        weights = np.array([view_weight(self.isotropy, f32(cosine)) for cosine in CIRCLE @ heading])
        strongest = [k for k in np.argsort(-push)[:5] if push[k] > 0.05]
        ellipses = [
            Shape(
                _ellipse(seen[[X, Y], k], STRIDE * seen[[VX, VY], k]), "threat", min(float(push[k]), 1) ** 0.5
            )
            for k in strongest
        ]
        return Percept(
            choice=world.crowd.speed[person] * heading + self.forces.relaxation * seen[[AX, AY]].sum(axis=1),
            heeded=seen[[X, Y]].T[strongest],
            areas=[Shape(1.5 * weights[:, None] * CIRCLE, "free")],
            lines=ellipses,
        )


def _ellipse(other: Array, stride: Array) -> Array:
    near, far = np.hypot(*other), np.hypot(*(other + stride))
    b = semi_minor_axis(near, far, stride @ stride)
    angle = math.atan2(stride[1], stride[0])
    along, across = (math.cos(angle), math.sin(angle)), (-math.sin(angle), math.cos(angle))
    return np.asarray(other + stride / 2 + CIRCLE * ((near + far) / 2, b) @ np.array([along, across]))
