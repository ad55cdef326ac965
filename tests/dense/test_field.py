import math

import numpy as np
import pytest

from crowd.measures.waves import turning_rate
from scenes.dense.field import CRITICAL, DAMPING, SATURATION, STEP, STIFFNESS, Field


def closed_form(drive):
    """Radius and angular speed of the noise-free orbit, by iterating the paper's three relations."""
    omega_squared = 0.4
    for _ in range(100):
        gain = DAMPING * (1 + STIFFNESS**2 / omega_squared)
        propulsion_squared = (DAMPING - gain / (drive * CRITICAL)) / SATURATION
        omega_squared = STIFFNESS * (gain - propulsion_squared) - STIFFNESS**2
    return math.sqrt(propulsion_squared / (STIFFNESS**2 + omega_squared)), math.sqrt(omega_squared)


@pytest.mark.parametrize("drive", [1.02, 1.1, 1.25])
def test_the_orbit_matches_its_closed_form(drive):
    field = Field(np.random.default_rng(1), nodes=1)
    field.advance(600_000, drive, 0.0)
    path = []
    for _ in range(100):
        field.advance(200, drive, 0.0)
        path.append(field.displacement[:, 0, 0].copy())
    omega = abs(turning_rate(*np.transpose(path), 200 * STEP))
    assert (field.radius, omega) == pytest.approx(closed_form(drive), rel=1e-3)


def test_the_kernel_agrees_with_plain_numpy():
    def rates(state):
        u, p = state[:2], state[2:]
        v = p - STIFFNESS * u
        p2, pv = (p * p).sum(0), (p * v).sum(0)
        edged = np.pad(p, ((0, 0), (1, 1), (1, 1)), mode="edge")
        near = edged[:, 2:, 1:-1] + edged[:, :-2, 1:-1] + edged[:, 1:-1, 2:] + edged[:, 1:-1, :-2]
        push = -DAMPING * p + 1.1 * CRITICAL * (DAMPING - SATURATION * p2) * v - (p2 * v - pv * p)
        return np.concatenate([v, push + 6 * (near - 4 * p)])

    field = Field(np.random.default_rng(2))
    field.state[:] = np.random.default_rng(3).normal(0, 2, field.state.shape)
    state = field.state.copy()
    for _ in range(100):
        a = rates(state)
        b = rates(state + STEP / 2 * a)
        c = rates(state + STEP / 2 * b)
        state += STEP / 6 * (a + 2 * b + 2 * c + rates(state + STEP * c))
    field.advance(100, 1.1, 0.0)
    np.testing.assert_allclose(field.state, state, atol=1e-10)


def test_noise_without_drive_gives_the_ornstein_uhlenbeck_variance():
    field = Field(np.random.default_rng(4), nodes=1)
    samples = []
    for _ in range(3000):
        field.advance(100, 0.0, 2.0)
        samples.append(field.propulsion.copy())
    assert np.var(samples) == pytest.approx(2.0**2 / (2 * DAMPING), rel=0.08)
