import numpy as np
import pytest

from crowd.measures.tape import Tape
from crowd.measures.waves import pattern_shift, turning_rate


@pytest.mark.parametrize("shift", [-0.4, 0.0, 0.25])
def test_a_shifted_pattern_gives_its_shift(shift):
    def pattern(x):
        return np.sin(2 * np.pi * x / 20) + 0.5 * np.cos(6 * np.pi * x / 20)

    x = np.linspace(0, 20, 64, endpoint=False)
    assert pattern_shift(pattern(x), pattern(x - shift), 20, 8) == pytest.approx(shift, abs=1e-9)


def test_turning_is_signed_and_absent_from_a_fidget():
    time = np.arange(200) * 0.2
    assert turning_rate(np.cos(0.3 * time), -2 * np.sin(0.3 * time), 0.2) == pytest.approx(-0.3, rel=0.02)
    assert turning_rate(*np.random.default_rng(0).normal(size=(2, 200)), 0.2) is None


def test_a_tape_keeps_the_latest_snapshots_in_order():
    tape = Tape(3, (1,))
    for value in range(5):
        tape.add(np.array([value]))
    assert tape.latest(10).ravel().tolist() == [2, 3, 4]
    assert [tape.ago(back)[0] for back in (0, 1, 9)] == [4, 3, 2]
