"""One whole run, as `run`, sweeps, verdicts and claims all make it."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from crowd.errors import InputError
from crowd.experiments.workers import stop_if_cancelled
from crowd.measures.history import KEPT, SAMPLE_INTERVAL
from crowd.physics.jit import Array
from crowd.scene import Readouts, Scene, Setup, Simulation

MAX_SECONDS = 3 * KEPT * SAMPLE_INTERVAL  # the history holds the last third of a run this long
_CURVE_POINTS = 80


class Trial(NamedTuple):
    setup: Setup
    seconds: float
    readouts: Readouts
    curves: dict[str, Array]  # the history, thinned


def check_length(seconds: float | None) -> None:
    if seconds is not None and not 0 <= seconds <= MAX_SECONDS:
        raise InputError(f"A run cannot last {seconds:g} s. Use 0 to {MAX_SECONDS:g} seconds.")


def playing(
    scene: Scene, simulation: Simulation, seconds: float | None, pace: float = SAMPLE_INTERVAL
) -> Iterator[float]:
    """Play a run to its end, yielding the share done after every `pace` seconds.

    Without `seconds` it lasts the scene's own time, and also ends if it stalls.
    """
    check_length(seconds)
    last = round((scene.seconds if seconds is None else seconds) / simulation.dt)
    stride, sample = round(pace / simulation.dt), round(SAMPLE_INTERVAL / simulation.dt)
    while simulation.steps < last:
        if simulation.steps % sample == 0 and (
            simulation.finished or (seconds is None and simulation.stalled)
        ):
            return
        simulation.advance(min(stride, last - simulation.steps))
        yield max(simulation.steps / last, simulation.progress)


def trial(scene: Scene, setup: Setup, seconds: float | None = None) -> Trial:
    simulation = scene.simulation(setup)
    for _ in playing(scene, simulation, seconds):
        stop_if_cancelled()
    return outcome(simulation)


def outcome(simulation: Simulation) -> Trial:
    history = simulation.history
    kept = np.unique(np.linspace(0, len(history) - 1, _CURVE_POINTS).astype(int))
    curves = {name: history[name][kept] for name in history.names}
    return Trial(simulation.setup, round(simulation.time, 6), simulation.readouts(), curves)
