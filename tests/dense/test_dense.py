import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crowd.measures.clusters import label_clusters
from scenes.dense import SCENE
from scenes.dense.people import BODY, CONTACT, METRES_PER_UNIT, OWN_SWAY, SMALL_FOLLOWING, People


def distances(position):
    apart = np.linalg.norm(position[:, None] - position, axis=2)
    np.fill_diagonal(apart, np.inf)
    return apart


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(st.lists(st.tuples(st.integers(0, 19), st.integers(0, 19)), max_size=25))
def test_clusters_are_those_who_can_reach_each_other(links):
    first, second = np.array(links, np.uint32).reshape(-1, 2).T.copy()
    reach = np.eye(20, dtype=bool)
    reach[first, second] = reach[second, first] = True
    reach = np.linalg.matrix_power(reach, 32)
    cluster, size = np.zeros((2, 20), np.int64)
    assert label_clusters(first, second, cluster, size) == reach.sum(axis=1).max()
    assert np.array_equal(cluster, reach.argmax(axis=1))
    assert np.array_equal(size, reach.sum(axis=1))


@pytest.mark.parametrize(("density", "drive"), [(4, 1.25), (6, None), (9, None)])
def test_people_never_pass_through_each_other(density, drive):
    run = SCENE.start(density=density, drive=drive, size=8).play(10)
    assert min(distances(run.play(0.2).people.position).min() for _ in range(25)) > 0.9 * BODY


def test_the_contact_network_is_found_as_the_crowd_moves():
    run = SCENE.start(density=4, size=10)
    before = set(zip(*np.sort(run.people.contacts[:2], axis=0), strict=True))
    people = run.play(5).people
    linked = set(zip(*np.sort(people.contacts[:2], axis=0), strict=True))
    apart = np.triu(distances(people.position), 1)
    assert linked != before
    assert set(zip(*np.nonzero((apart > 0) & (apart < CONTACT - 0.02)), strict=True)) <= linked
    assert all(apart[pair] < CONTACT + 0.02 for pair in linked)


def test_loners_ignore_the_field_and_small_clusters_follow_in_part():
    people = People(800, 20.0, 1, np.full((2, 8, 8), 0.01))
    alone = people.cluster_size == 1
    assert alone.any()
    assert not people.following[alone].any()
    assert 0 < people.following[~alone].min() < people.following.max() <= SMALL_FOLLOWING + 1e-6


def test_a_packed_crowd_takes_the_field_between_its_nodes():
    across = np.linspace(0, 1, 8)
    people = People(800, 10.0, 1, np.stack([np.tile(across, (8, 1)), np.tile(2 * across[:, None], (1, 8))]))
    expected = people.home / 10 * (1, 2) * METRES_PER_UNIT
    assert np.abs(people.position - people.home - expected).mean() < OWN_SWAY


@pytest.mark.parametrize(("size", "period"), [(11.5, 9), (23, 18)])
def test_the_period_follows_the_size_of_the_square(size, period):
    readouts = SCENE.start(density=0.1, drive=1.1, noise=0, size=size).play(8 * period).readouts()
    assert readouts["period"] == pytest.approx(period, rel=0.01)
    assert readouts["orbit_radius"] == pytest.approx(3.051, rel=0.01)


def test_handedness_is_the_way_that_people_turn():
    seen = set()
    for seed in range(3, 9):
        run = SCENE.start(seed, size=6, noise=0.4).play(18)
        before = run.people.velocity.mean(axis=0) @ (1, 1j)
        turn = np.angle(run.play(0.4).people.velocity.mean(axis=0) @ (1, 1j) / before)
        assert run.readouts()["handedness"] == np.sign(turn)
        seen.add(np.sign(turn))
    assert seen == {-1, 1}


def test_raising_the_density_in_mid_run_starts_the_sway():
    run = SCENE.start(density=2.5, size=10).play(10)
    assert run.history["sway"][-1] < 0.06
    assert run.change(run.setup.changed(density=6))
    assert len(run.bodies().position) == 600
    assert run.play(20).history.recent("sway", 8).mean() > 0.4
    assert not run.change(run.setup.changed(size=12))


def test_a_direct_drive_overrides_the_density():
    readouts = SCENE.start(density=8, drive=0.9, noise=0, size=6).play(20).readouts()
    assert readouts["orbit_radius"] < 0.01
    assert readouts["period"] is None


def test_the_run_is_the_same_however_it_is_divided():
    whole, pieces = SCENE.start(5, size=8), SCENE.start(5, size=8)
    whole.advance(60)
    for _ in range(20):
        pieces.advance(3)
    assert np.array_equal(whole.people.position, pieces.people.position)


@pytest.mark.parametrize(
    "extreme", [{"density": 0}, {"density": 0.04}, {"density": 10, "drive": 1.5, "noise": 10}]
)
def test_extremes_stay_finite(extreme):
    run = SCENE.start(size=5, **extreme).play(5)
    assert np.isfinite(run.bodies().position).all()
    assert all(value is None or np.isfinite(value) for value in run.readouts().values())
