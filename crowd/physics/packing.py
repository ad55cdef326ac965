"""Vectors seen two ways: as one 64-bit word to fetch or sum, and as flat 32-bit numbers to compute on.

Forces are summed in fixed point. Adding one to a person is then a single integer addition, and the
result does not depend on the order of the sum.
"""

from typing import NamedTuple

import numpy as np

from crowd.physics.jit import Array, Index, Real, f32, inline

TICKS_PER_NEWTON = 256.0


class Packed(NamedTuple):
    word: Array  # int64, one for each vector
    flat: Array  # the same memory: x, y, x, y, ...


def packed(vectors: Array) -> Packed:
    """Of an (n, 2) array of float32 or, for forces, int32."""
    flat = vectors.reshape(-1)
    return Packed(flat.view(np.int64), flat)


@inline
def places(k: Index) -> tuple[Index, Index]:
    """Of vector k's x and y. Unsigned, or numba's test for negative indices stops the loop vectorising."""
    return np.uint64(2) * np.uint64(k), np.uint64(2) * np.uint64(k) + np.uint64(1)


@inline
def vector(vectors: Packed, k: Index) -> tuple[Real, Real]:
    x, y = places(k)
    return vectors.flat[x], vectors.flat[y]


@inline
def put(vectors: Packed, k: Index, x: Real, y: Real) -> None:
    at_x, at_y = places(k)
    vectors.flat[at_x], vectors.flat[at_y] = x, y


@inline
def put_force(forces: Packed, k: Index, x: Real, y: Real) -> None:
    """So that the word is x + 2³² y: a negative x borrows one from y."""
    ticks_x, ticks_y = np.int32(x * f32(TICKS_PER_NEWTON)), np.int32(y * f32(TICKS_PER_NEWTON))
    put(forces, k, ticks_x, np.int32(ticks_y - np.int32(ticks_x < 0)))


@inline
def force(forces: Packed, k: Index) -> tuple[Real, Real]:
    x, y = vector(forces, k)
    return f32(x) * f32(1 / TICKS_PER_NEWTON), f32(np.int32(y + np.int32(x < 0))) * f32(1 / TICKS_PER_NEWTON)
