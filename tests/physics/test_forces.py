"""The tuned kernels against the equations in plain float64 numpy, and against closed forms."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from crowd.layout import Layout, Pillar, Wall
from crowd.physics.neighbours import PairSearch
from crowd.physics.state import GONE, UNGUIDED, Forces
from tests.floors import DT, world_of

M, TAU, A, B, K, KAPPA = 80, 0.5, 2000, 0.08, 1.2e5, 2.4e5
QUIET = Forces(noise=0.0)


def helbing(offset, touch, relative_velocity):
    """The social and the body force from a partner at −offset."""
    distance = np.linalg.norm(offset, axis=-1, keepdims=True)
    normal = offset / distance
    tangent = normal[..., ::-1] * (-1, 1)
    overlap = touch[..., None] - distance
    squeeze = np.maximum(overlap, 0)
    sliding = (relative_velocity * tangent).sum(-1, keepdims=True)
    return A * np.exp(overlap / B) * normal, K * squeeze * normal + np.minimum(
        KAPPA * squeeze, M / (4 * DT)
    ) * sliding * tangent


def reference_step(x, v, r, e, v0, period, walled):
    offset = x[:, None] - x[None]
    if period:
        offset -= period * np.rint(offset / period)
    offset[np.diag_indices(len(x))] = 1e3
    force = sum(helbing(offset, r[:, None] + r[None], v[None] - v[:, None])).sum(axis=1)
    if walled:  # a floor whose face is y = −0.2, and a pillar
        floor, pillar = helbing((x + 0.2) * (0, 1), r, -v), helbing(x - (-0.7, 3), r + 0.5, -v)
        social = floor[0] + pillar[0]
        along = (social * e).sum(1, keepdims=True)
        dropped = (along < 0) | ((v * e).sum(1, keepdims=True) > v0)
        force += floor[1] + pillar[1] + social - dropped * along * e
    v = v + DT * ((v0 * e - v) / TAU + force / M)
    return x + DT * v, v


@pytest.mark.parametrize("walled", [False, True], ids=["periodic", "walled"])
def test_kernel_follows_the_equations(walled):
    random = np.random.default_rng(1)
    position = (np.indices((11, 11)).reshape(2, -1).T + 0.1) * 0.6 + random.uniform(-0.02, 0.02, (121, 2))
    period = 0 if walled else 6.6
    layout = (
        Layout(walls=(Wall(((-9, -0.3), (19, -0.3))),), pillars=(Pillar((-0.7, 3), 0.5),))
        if walled
        else Layout()
    )
    world = world_of(
        layout, position, radius=random.uniform(0.27, 0.33, 121), forces=QUIET, period=(period, period)
    )
    crowd = world.crowd
    crowd.position[:], crowd.velocity[:] = position, random.normal(0, 0.5, (121, 2))
    angle = random.uniform(0, 2 * np.pi, 121)
    crowd.goal[:], crowd.heading[:], crowd.top_speed[:] = UNGUIDED, np.c_[np.cos(angle), np.sin(angle)], 20
    crowd.limit[:] = 20
    world.relist()
    x, v, r, e = (
        array.astype(float) for array in (crowd.position, crowd.velocity, crowd.radius, crowd.heading)
    )
    for steps, tolerance in (
        (1, 2e-4),
        (149, 1e-2),
    ):  # m/s; the second stretch outlasts several neighbour lists
        world.advance(steps)
        for _ in range(steps):
            x, v = reference_step(x, v, r, e, 1.5, period, walled)
        assert crowd.velocity == pytest.approx(v, abs=tolerance)
    error = crowd.position - x
    assert np.abs(error - period * np.rint(error / (period or 1))).max() < 1e-3


def test_a_free_walker_relaxes_to_the_wished_speed():
    world = world_of(Layout(), [(1, 1)], forces=QUIET, period=(20, 20), streams=((1, 0),))
    world.advance(250)
    assert world.crowd.velocity[0] == pytest.approx((1.5 * (1 - np.exp(-1)), 0), abs=2e-3)


def test_a_wall_carries_the_push_of_somebody_leaning_on_it():
    soft = Forces(noise=0.0, wall_repulsion=0.0)
    world = world_of(Layout(walls=(Wall(((2, -5), (2, 5))),)), [(1.59, 0)], speed=2, forces=soft)
    world.crowd.goal[:], world.crowd.heading[:] = UNGUIDED, (1, 0)
    world.advance(5000)
    assert world.pressure() == pytest.approx([M * 2 / TAU], rel=0.01)
    assert world.contacts().end[0] == pytest.approx((1.9, 0), abs=1e-4)


def test_noise_has_its_stated_size_and_no_bias():
    world = world_of(Layout(), np.indices((70, 70)).reshape(2, -1).T * 2.0)
    world.advance(1)
    assert world.crowd.noise.std(axis=0) == pytest.approx((50, 50), rel=0.04)
    assert np.abs(world.crowd.noise.mean(axis=0)).max() < 2.5


@given(
    seed=st.integers(0, 10**6),
    people=st.integers(0, 150),
    size=st.tuples(st.floats(4, 30), st.floats(4, 30)),
    wraps=st.tuples(st.booleans(), st.booleans()),
    gap=st.floats(0, 1.2),
)
def test_the_search_finds_each_near_pair_once(seed, people, size, wraps, gap):
    random = np.random.default_rng(seed)
    position = (random.uniform(-0.05, 1.05, (people, 2)) * size).astype("f4")
    radius, state = random.uniform(0.2, 0.35, people).astype("f4"), random.integers(0, 3, people).astype("u1")
    period = np.multiply(size, wraps)
    pairs = PairSearch(people, tuple(period)).within(gap, position, radius, state)
    offset = position[:, None] - position[None]
    beyond = (
        np.linalg.norm(offset - period * np.rint(offset / size), axis=-1) - radius[:, None] - radius - gap
    )
    beyond[state == GONE] = beyond[:, state == GONE] = 1
    found = np.zeros((people, people), int)
    np.add.at(found, (pairs.first, pairs.second), 1)
    found += found.T
    sure = np.triu(np.abs(beyond) > 1e-4, 1)
    assert (found[sure] == (beyond < 0)[sure]).all()
    assert not found.diagonal().any()


@pytest.mark.parametrize(
    "speed, waited, size", [(1.4, 13, 250), (1.4, 99, 600), (5, 35, 600), (5, 50, 1000), (5, 99, 2000)]
)
def test_impatience_grows_with_waiting_and_with_the_push(speed, waited, size):
    world = world_of(Layout(), np.indices((70, 70)).reshape(2, -1).T * 2.0, speed=speed)
    world.crowd.goal[:], world.crowd.shut_in[:], world.crowd.waited[:] = UNGUIDED, False, waited - 0.2
    world.advance(1)
    assert world.crowd.noise.std() == pytest.approx(size, rel=0.03)
