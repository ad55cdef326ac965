"""The soft two-colour field under the people. Its blur is round, so it adds no stripes."""

import numpy as np

from crowd.physics.jit import Array

CELL = 0.25  # m
MOST_CELLS = 192  # along a side
BLUR = 0.5  # m, the Gaussian's σ
FULL = 0.55  # people per m² by which a stream must lead for a strong colour


def majority(position: Array, sign: Array, side: float) -> Array:
    """From −1 to 1 at (y, x): which stream is about. The last row and column repeat the first."""
    cells = min(round(side / CELL), MOST_CELLS)
    width = side / cells
    corner, beyond = np.divmod(position.T / width, 1)
    (column, row), shares = corner.astype(int), (1 - beyond, beyond)
    lead = np.zeros(cells * cells)
    for up, across in np.ndindex(2, 2):
        node = (row + up) % cells * cells + (column + across) % cells
        lead += np.bincount(node, sign * shares[across][0] * shares[up][1], len(lead))
    waves = np.fft.fftfreq(cells, width)[:, None] ** 2 + np.fft.rfftfreq(cells, width) ** 2
    spectrum = np.fft.rfft2(lead.reshape(cells, cells)) * np.exp(-2 * (np.pi * BLUR) ** 2 * waves)
    return np.pad(np.tanh(np.fft.irfft2(spectrum, (cells, cells)) / (width**2 * FULL)), (0, 1), "wrap")
