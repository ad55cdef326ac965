import cmath
import math

import numpy as np
import pytest

from crowd.errors import TooManyPeople
from scenes.ring import SCENE
from scenes.ring.claims import growth_rate
from scenes.ring.model import BODY_DEPTH, FREE_SPEED, STANDING_HEADWAY, TIME_GAP


def linear_growth(reaction, waves, people=26):
    """The faster root of τ λ² + λ = (exp(ik) − 1)/T."""
    return np.roots([reaction, 1, (1 - cmath.exp(1j * math.tau * waves / people)) / TIME_GAP]).real.max()


@pytest.mark.parametrize(("reaction", "waves"), [(0.3, 1), (0.4, 2), (0.7, 2), (0.9, 1), (0.9, 4), (1.3, 5)])
def test_a_ripple_grows_as_linear_theory_says(reaction, waves):
    assert growth_rate(1, reaction, waves) == pytest.approx(linear_growth(reaction, waves), rel=0.02)


@pytest.mark.parametrize("people", [10, 20, 40, 80])
def test_an_even_file_keeps_the_speed_of_its_headway(people):
    readouts = SCENE.start(people=people, jitter=0, reaction=0.3).play(10).readouts()
    expected = np.clip((26 / people - STANDING_HEADWAY) / TIME_GAP, 0, FREE_SPEED)
    assert readouts["mean_speed"] == pytest.approx(expected)
    assert readouts["wave_speed"] is None


def test_the_wave_speed_is_that_of_the_standing_people():
    ring = SCENE.start(seed=3).play(200)
    crests = np.abs(np.fft.rfft(ring.walkers.speed))[1:].argmax() + 1
    phases = []
    for _ in range(100):
        position = ring.play(1).bodies().position @ (1, 1j)
        phases.append(np.angle((position[ring.walkers.speed < 0.1] ** crests).sum()))
    tracked = np.polyfit(np.arange(100), np.unwrap(phases), 1)[0] / crests * ring.radius
    assert tracked < -0.2
    assert ring.readouts()["wave_speed"] == pytest.approx(tracked, rel=0.05)


@pytest.mark.parametrize(("reaction", "grows"), [(0.3, False), (0.9, True)])
def test_one_hesitation_dies_away_or_grows(reaction, grows):
    ring = SCENE.start(reaction=reaction, jitter=0)
    ring.hesitate(5)
    at_first = ring.play(2).walkers.speed.std()
    assert at_first > 0.03
    assert (ring.play(120).walkers.speed.std() > at_first) == grows


@pytest.mark.parametrize("people", [2, 26, 60, 86])
def test_nobody_walks_into_the_person_ahead(people):
    assert SCENE.start(people=people, reaction=5, jitter=1).play(60).closest >= BODY_DEPTH - 1e-9


def test_the_run_is_the_same_however_it_is_divided():
    whole, pieces = SCENE.start(seed=7), SCENE.start(seed=7)
    whole.advance(3300)
    for _ in range(100):
        pieces.advance(33)
    assert np.array_equal(whole.bodies().position, pieces.bodies().position)


def test_only_the_reaction_time_changes_in_mid_run():
    ring = SCENE.start().play(100)
    assert not ring.change(ring.setup.changed(people=30))
    assert ring.change(ring.setup.changed(reaction=0.3))
    assert ring.play(200).walkers.speed.std() < 0.02


def test_nobody_and_one_person():
    assert set(SCENE.start(people=0).play(2).readouts().values()) == {None}
    alone = SCENE.start(people=1).play(2).readouts()
    assert alone == {"mean_speed": pytest.approx(FREE_SPEED), "speed_spread": 0, "wave_speed": None}


def test_too_many_people_are_refused_with_the_number_that_fits():
    with pytest.raises(TooManyPeople, match="room for 86"):
        SCENE.start(people=87)
