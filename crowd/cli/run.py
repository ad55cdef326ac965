"""`crowd run`"""

import json
from argparse import Namespace
from collections.abc import Sequence
from contextlib import ExitStack

from crowd.cli.options import chosen, progress, spelled, table
from crowd.experiments.trials import outcome, playing
from crowd.files.trajectory import FRAME_RATE, TrajectoryWriter
from crowd.files.writing import replacing
from crowd.measures.history import SAMPLE_INTERVAL
from crowd.scene import Scene


def run(scenes: Sequence[Scene], arguments: Namespace) -> None:
    scene, setup = chosen(scenes, arguments)
    with ExitStack() as stack:
        file = arguments.trajectory and stack.enter_context(replacing(arguments.trajectory))
        simulation = scene.simulation(setup)
        writer = TrajectoryWriter(file, simulation) if file else None
        bar = stack.enter_context(progress(total=100, bar_format="{l_bar}{bar}| {elapsed}<{remaining}"))
        if writer:
            writer.write()
        for done in playing(
            scene, simulation, arguments.seconds, 1 / FRAME_RATE if writer else SAMPLE_INTERVAL
        ):
            bar.update(int(100 * done) - bar.n)
            if writer:
                writer.write()
    result = outcome(simulation)
    if arguments.json:
        report = {"scene": scene.name, "seed": setup.seed, "settings": dict(setup.settings)}
        print(json.dumps({**report, "seconds": result.seconds, "readouts": result.readouts}))
        return
    print(
        f"{scene.name}, seed {setup.seed}, after {result.seconds:g} s"
        + ": did not empty" * simulation.stalled
    )
    rows = [
        (name, spelled(value), scene.readouts[name] * (value is not None))
        for name, value in result.readouts.items()
    ]
    print(table(rows, "  "))
