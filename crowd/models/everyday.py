"""`pushing` calibrated to experiments with real people: smaller bodies that slow down before they touch.

s = min(v0, gap / T)        f = A exp((r − d)/B) w(φ) n        w as in `force`
"""

from crowd.models.avoiding import Looking
from crowd.models.force import view_weight
from crowd.models.pushing import Pushing
from crowd.models.sight import RADIUS, Sight, X, Y, decay, look, padded
from crowd.physics.geometry import length
from crowd.physics.jit import f32, kernel
from crowd.physics.state import MASS, Crowd, Forces
from crowd.physics.world import World

REPULSION, WALL_REPULSION = 520.0, 450.0  # A, N
DECAY = 0.12  # B, m
ISOTROPY = f32(0.7)  # λ
TIME_GAP = f32(0.48)  # T, s
IN_THE_WAY = f32(0.3)  # sideways offset, as a share of the summed radii, under which somebody is followed
NEAR = f32(1.4)  # m; the repulsion beyond is under 1 N
FAR = f32(3.0)  # m; nobody further ahead is followed


@kernel
def _decide(sight: Sight, crowd: Crowd, first: int, last: int, relaxation: float) -> None:
    seen = sight.seen
    for place in range(first, last):
        i = sight.grid.person[place]
        ex, ey, radius = crowd.heading[i, 0], crowd.heading[i, 1], crowd.radius[i]
        gap = TIME_GAP * crowd.speed[i]
        fx = fy = f32(0)
        for k in range(padded(seen, look(sight, place, min(max(gap + f32(0.5), NEAR), FAR)))):
            px, py, touch = seen[X, k], seen[Y, k], radius + seen[RADIUS, k]
            distance, ahead = max(length(px, py), f32(1e-6)), px * ex + py * ey
            apart = max(distance - touch, f32(-2 * DECAY))
            size = f32(REPULSION) * decay(apart / f32(DECAY)) * view_weight(ISOTROPY, ahead / distance)
            fx, fy = fx - size * px / distance, fy - size * py / distance
            if ahead > 0 and abs(px * ey - py * ex) < IN_THE_WAY * touch:
                gap = min(gap, apart)
        speed = max(gap, f32(0)) / TIME_GAP
        # Nobody backs away from those ahead; otherwise a packed corridor walks backwards.
        deficit = min(MASS * speed / relaxation + fx * ex + fy * ey, 0.0)
        crowd.target[i, 0], crowd.target[i, 1] = speed * ex, speed * ey
        crowd.steer[i, 0], crowd.steer[i, 1] = (fx - deficit * ex) / MASS, (fy - deficit * ey) / MASS


class Everyday(Pushing, Looking):
    radii = (0.20, 0.25)
    interval = 0.02
    reach = float(FAR)

    @property
    def forces(self) -> Forces:
        return super().forces._replace(
            repulsion=0.0, wall_repulsion=WALL_REPULSION, decay=DECAY, own_target=True
        )

    def decide_for(self, world: World, sight: Sight, first: int, last: int) -> None:
        _decide(sight, world.crowd, first, last, world.forces.relaxation)
