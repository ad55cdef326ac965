"""Two numbers in one 64-bit word.

Fetching a vector is then one load, and adding a force to a person is one integer addition, whose
result does not depend on the order of the sum.
"""

import numpy as np

from crowd.physics.jit import Array, Index, Real, f32, inline

TICKS_PER_NEWTON = 256.0


def words(vectors: Array) -> Array:
    """An (n, 2) float32 array seen as n words."""
    return vectors.reshape(-1).view(np.uint64)


@inline
def vector(word: Index) -> tuple[Real, Real]:
    return np.uint32(word).view(np.float32), np.uint32(word >> np.uint64(32)).view(np.float32)


@inline
def vector_word(x: Real, y: Real) -> Index:
    return np.uint64(f32(x).view(np.uint32)) | np.uint64(f32(y).view(np.uint32)) << np.uint64(32)


@inline
def force_word(x: Real, y: Real) -> Index:
    ticks = f32(TICKS_PER_NEWTON)
    return np.int64(np.int32(x * ticks)) + (np.int64(np.int32(y * ticks)) << 32)


@inline
def force(word: Index) -> tuple[Real, Real]:
    tick = f32(1 / TICKS_PER_NEWTON)
    return f32(np.int32(word)) * tick, f32(np.int32((word + 2**31) >> 32)) * tick
