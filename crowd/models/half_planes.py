"""Linear programs over half-planes n·v ≥ c within a disc |v| ≤ speed, by adding one plane at a time.

`planes[0]` holds rows of (nx, ny, c) with unit n, and `planes[1]` is room to work in.
"""

import math

from crowd.physics.geometry import length
from crowd.physics.jit import Array, Index, Real, f32, inline

PARALLEL = f32(1e-5)
FAR = f32(1e4)  # m/s; to be nearest a point this far away is to go furthest in its direction


@inline
def nearest_allowed(
    planes: Array, sheet: Index, count: Index, wish_x: Real, wish_y: Real, speed: Real
) -> tuple[Real, Real, Index]:
    """The velocity nearest the wish that meets as many of the first planes as can be met, and how many."""
    share = min(speed / max(length(wish_x, wish_y), f32(1e-9)), f32(1))
    vx, vy = share * wish_x, share * wish_y
    for k in range(count):
        nx, ny, c = planes[sheet, k, 0], planes[sheet, k, 1], planes[sheet, k, 2]
        if nx * vx + ny * vy >= c:
            continue
        if c > speed:
            return vx, vy, k
        # The answer now lies on this plane's edge, at c n + t (−ny, nx).
        high: Real = math.sqrt(max(speed * speed - c * c, f32(0)))
        low = -high
        for j in range(k):
            mx, my = planes[sheet, j, 0], planes[sheet, j, 1]
            slope, lack = my * nx - mx * ny, planes[sheet, j, 2] - c * (mx * nx + my * ny)
            slope = slope if abs(slope) > PARALLEL else PARALLEL
            bound = lack / slope
            low = max(low, bound if slope > 0 else -FAR)
            high = min(high, bound if slope < 0 else FAR)
        if low > high:
            return vx, vy, k
        t = min(max(wish_y * nx - wish_x * ny, low), high)
        vx, vy = c * nx - t * ny, c * ny + t * nx
    return vx, vy, count


@inline
def least_violating(
    planes: Array, hard: Index, met: Index, count: Index, vx: Real, vy: Real, speed: Real
) -> tuple[Real, Real]:
    """Go on from a velocity that meets the first `met` planes to the one whose worst violation is least.

    The first `hard` planes are never violated.
    """
    worst = f32(0)
    for k in range(met, count):
        nx, ny, c = planes[0, k, 0], planes[0, k, 1], planes[0, k, 2]
        if c - nx * vx - ny * vy <= worst:
            continue
        for j in range(k):  # where plane j is violated no more than plane k
            soft = f32(j >= hard)
            mx, my = planes[0, j, 0] - soft * nx, planes[0, j, 1] - soft * ny
            size = length(mx, my)
            scale = f32(1) / size if size > PARALLEL else f32(0)
            planes[1, j, 0], planes[1, j, 1] = scale * mx, scale * my
            planes[1, j, 2] = scale * (planes[0, j, 2] - soft * c) if size > PARALLEL else -FAR
        x, y, reached = nearest_allowed(planes, 1, k, FAR * nx, FAR * ny, speed)
        if reached == k:  # anything else is rounding
            vx, vy = x, y
        worst = c - nx * vx - ny * vy
    return vx, vy
