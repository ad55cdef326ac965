"""Points and segments, for kernels. A segment is the first four numbers of a row: ax, ay, bx, by."""

import math

import numpy as np

from crowd.physics.jit import Array, Index, Real, f32, inline


@inline
def nearest_point(segments: Array, k: Index, x: Real, y: Real) -> tuple[Real, Real]:
    ax, ay = segments[k, 0], segments[k, 1]
    ux, uy = segments[k, 2] - ax, segments[k, 3] - ay
    along = ((x - ax) * ux + (y - ay) * uy) / max(ux * ux + uy * uy, f32(1e-12))
    along = min(max(along, f32(0)), f32(1))
    return ax + along * ux, ay + along * uy


@inline
def length(x: Real, y: Real) -> Real:
    return math.sqrt(x * x + y * y)


@inline
def surface_distance(capsules: Array, k: Index, x: Real, y: Real) -> Real:
    """Negative inside. A capsule is a segment with a radius as its fifth number."""
    px, py = nearest_point(capsules, k, x, y)
    return length(x - px, y - py) - capsules[k, 4]


@inline
def crosses(segments: Array, k: Index, x0: Real, y0: Real, x1: Real, y1: Real) -> bool:
    """Whether the way from (x0, y0) to (x1, y1) crosses segment k."""
    ax, ay, bx, by = segments[k, 0], segments[k, 1], segments[k, 2], segments[k, 3]
    if ((bx - ax) * (y0 - ay) > (by - ay) * (x0 - ax)) == ((bx - ax) * (y1 - ay) > (by - ay) * (x1 - ax)):
        return False
    return bool(
        ((x1 - x0) * (ay - y0) > (y1 - y0) * (ax - x0)) != ((x1 - x0) * (by - y0) > (y1 - y0) * (bx - x0))
    )


@inline
def wrapped(offset: Real, period: Real) -> Real:
    """The shortest equivalent of an offset along an axis; a period of 0 is a closed axis."""
    turns = f32(1) / period if period > 0 else f32(0)
    return offset - period * np.rint(offset * turns)
