import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crowd.errors import InputError
from scenes.barrier import SCENE
from scenes.barrier.rails import MOST_BEND, THICKNESS, face

SMALL = {"people": 60, "width": 3}  # 2 kN/m at the default push


def test_the_barrier_carries_every_push_and_bends_in_proportion():
    run = SCENE.start(**SMALL).play(25)
    assert run.readouts()["load"] == pytest.approx(2000, rel=0.01)
    assert run.rails.bend[-1] == pytest.approx(MOST_BEND * run.rails.load[-1] / 5000, rel=0.01)


def test_the_load_at_each_depth_is_the_push_of_everybody_behind():
    run = SCENE.start(**SMALL).play(30)
    x = np.linspace(0, run.pen.length - 0.3, 30)
    load, density = run.profile(x, run.contacts())
    behind = (run.bodies().position[:, 0] <= x[:, None]).sum(axis=1)
    np.testing.assert_allclose(load, behind * 100 / 3, atol=60)
    assert density[0] < 1
    assert density[-5:].mean() == pytest.approx(run.readouts()["front_density"], rel=0.1)


def test_soft_bodies_pack_closer_under_the_same_load():
    soft, rigid = (
        SCENE.start(**SMALL, push=200, bodies=kind).play(25).readouts() for kind in ("soft", "rigid")
    )
    assert soft["load"] == pytest.approx(rigid["load"], rel=0.02)
    assert soft["front_density"] > 1.1 * rigid["front_density"]


@pytest.mark.parametrize(("strength", "broken"), [(1900, 1), (2100, 0)])
def test_the_barrier_gives_way_at_its_strength(strength, broken):
    run = SCENE.start(**SMALL, strength=strength).play(25)
    assert run.readouts()["broken"] == broken
    assert (run.bodies().position[:, 0].max() > run.pen.length + MOST_BEND) == broken
    assert np.abs(run.bodies().velocity).max() < 0.05


def test_each_barrier_carries_its_own_section():
    run = SCENE.start(**SMALL, second=1.5, third=3.5).play(25)
    assert min(run.pen.counts) > 10
    assert run.rails.load == pytest.approx(np.array(run.pen.counts) * 100 / 3, rel=0.02)
    assert run.readouts()["peak_load"] == pytest.approx(max(run.pen.counts) * 100 / 3, rel=0.05)


def test_a_failed_rear_barrier_hands_its_people_to_the_next():
    run = SCENE.start(**SMALL, second=1.2, strength=1400).play(30)
    rear, front = run.rails.broke_at
    assert rear < front < 30


def test_nobody_is_squeezed_through_a_barrier_or_a_side():
    run = SCENE.start(people=100, width=3, push=600, strength=1e6, second=3).play(15)
    (x, y), ahead = run.bodies().position.T, run.rails.ahead
    assert (x < face(run.rails, ahead, y, 3)).all()
    assert (x[ahead == 1] > run.rails.x[0] + THICKNESS).all()
    assert ((y > 0) & (y < 3)).all()


def test_a_shove_travels_at_the_speed_of_sound_of_the_bodies():
    speeds = {}
    for kind in ("soft", "rigid"):
        run = SCENE.start(bodies=kind).play(20)
        run.shove()
        speeds[kind] = run.play(1.6).last_shove.speed
        assert run.readouts()["peak_load"] > 3200
    assert speeds["soft"] == pytest.approx(0.42 * np.sqrt(2e4 / 80), rel=0.25)  # spacing × √(k/m)
    assert speeds["rigid"] / speeds["soft"] == pytest.approx(np.sqrt(6), rel=0.25)


def test_a_new_push_is_eased_in_and_a_new_barrier_refills_the_pen():
    run = SCENE.start(**SMALL).play(15)
    assert not run.change(run.setup.changed(second=2))
    assert run.change(run.setup.changed(push=240))
    readouts = run.play(25).readouts()
    assert readouts["load"] == pytest.approx(4800, rel=0.01)
    assert readouts["broken"] == 0


def test_the_run_is_the_same_however_it_is_divided():
    whole, pieces = SCENE.start(3, **SMALL), SCENE.start(3, **SMALL)
    whole.advance(2310)
    for _ in range(70):
        pieces.advance(33)
    assert np.array_equal(whole.bodies().position, pieces.bodies().position)


@settings(max_examples=30, derandomize=True, deadline=None, database=None)
@given(st.integers(0, 200), st.floats(0.52, 12), st.none() | st.floats(1, 20))
def test_any_pen_starts_with_everybody_inside_and_untouched(people, width, second):
    run = SCENE.start(people=people, width=width, second=second).play(0.002)
    assert len(run.bodies().radius) == people
    assert run.contacts().force.max(initial=0) < 1
    assert all(np.isfinite(value) for value in run.readouts().values())


def test_barriers_too_close_together_are_refused():
    with pytest.raises(InputError, match="at least 1 m apart"):
        SCENE.start(second=2, third=2.5)
