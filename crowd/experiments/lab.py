"""Where claims are measured."""

import pickle
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future
from typing import Any

import numpy as np

from crowd.experiments.workers import Workers
from crowd.scene import Result


class PooledLab:
    """A `Lab` on worker processes. Claims that need the same runs share them."""

    def __init__(self, workers: Workers, base_seed: int, on_run: Callable[[], object] = lambda: None) -> None:
        self._workers, self._base_seed, self._on_run = workers, base_seed, on_run
        self._runs: dict[tuple[Callable[..., Any], bytes], Future[Any]] = {}

    def seeds(self, count: int) -> Sequence[int]:
        """Unrelated between base seeds, so that neighbouring ones are independent checks."""
        return [int(seed) for seed in np.random.SeedSequence(self._base_seed).generate_state(count)]

    def map(self, function: Callable[..., Result], jobs: Iterable[tuple[Any, ...]]) -> list[Result]:
        futures = []
        for job in jobs:
            key = function, pickle.dumps(job)
            if key not in self._runs:
                self._runs[key] = self._workers.submit(function, *job)
                self._runs[key].add_done_callback(lambda _: self._on_run())
            futures.append(self._runs[key])
        return [future.result() for future in futures]
