"""An experiment in the making: its points fill in as background runs finish."""

from concurrent.futures import Future
from dataclasses import replace
from typing import NamedTuple

from crowd.experiments.statistics import Estimate, estimate
from crowd.experiments.trials import Trial
from crowd.experiments.verdict import Runs, finished
from crowd.scene import Experiment, Scene, Setup

COARSE_SEEDS = 2  # that every other point gets before the rest get any


class Case(NamedTuple):
    """One point. A map's baseline has no place."""

    series: str
    x: float | None
    y: float | None = None


BASELINE = Case("", None)


class Study:
    def __init__(self, runs: Runs, scene: Scene, experiment: Experiment) -> None:
        self.experiment = experiment
        self.setups: dict[Case, Setup] = {}
        turns: list[tuple[float, Case, int]] = []
        (x_name, xs), (y_name, ys) = experiment.x, experiment.y or ("", (None,))
        for series, settings in experiment.series.items():
            for row, y in enumerate(ys):
                for column, x in enumerate(xs):
                    case = Case(series, x, y)
                    self.setups[case] = scene.setup(
                        {**settings, x_name: x, **({y_name: y} if y_name else {})}
                    )
                    late = COARSE_SEEDS if experiment.y and (row % 2 or column % 2) else 0
                    turns += [(seed + late, case, seed) for seed in range(experiment.seeds)]
        if experiment.y and scene.headline:
            # Every cell is compared with the baseline, so it gets more runs than any.
            self.setups[BASELINE] = scene.headline.baseline(
                scene.setup(next(iter(experiment.series.values())))
            )
            turns += [(seed / 8 - 1, BASELINE, seed) for seed in range(4 * experiment.seeds)]
        turns.sort(key=lambda turn: turn[0])
        setups = [replace(self.setups[case], seed=seed) for _, case, seed in turns]
        futures = runs.want(scene, setups, experiment.seconds)
        self.total = len(futures)
        self.estimates: dict[Case, Estimate] = {}
        self._waiting: dict[Future[Trial], Case] = {
            f: turn[1] for f, turn in zip(futures, turns, strict=True)
        }
        self._values: dict[Case, list[float | None]] = {case: [] for case in self.setups}

    @property
    def done(self) -> int:
        return self.total - len(self._waiting)

    def update(self) -> None:
        """Take in the runs that have finished. Never waits."""
        for future in [future for future in self._waiting if future.done()]:
            case = self._waiting.pop(future)
            for run in finished([future]):
                self._values[case].append(run.readouts[self.experiment.readout])
                self.estimates[case] = estimate(self._values[case])
