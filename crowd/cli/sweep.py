"""`crowd sweep`"""

import csv
import io
import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import ExitStack

from crowd.cli.options import assignment, chosen, progress, spelled, table, with_unit
from crowd.cli.plot import plot, plot_format
from crowd.errors import InputError
from crowd.experiments.sweep import Sweep
from crowd.experiments.trials import Trial
from crowd.experiments.workers import Workers, cores
from crowd.files.writing import replacing
from crowd.scene import Scene
from crowd.settings import Value


def sweep(scenes: Sequence[Scene], arguments: Namespace) -> None:
    vary: dict[str, list[Value]] = {}
    for name, values in (assignment(text, "--vary NAME=A,B,C") for text in arguments.vary):
        vary.setdefault(name, []).extend(value for value in values.split(",") if value.strip())
    plan = Sweep(*chosen(scenes, arguments, varied=vary), vary, arguments.seeds, arguments.seconds)
    if arguments.jobs is not None and arguments.jobs < 1:
        raise InputError(f"--jobs {arguments.jobs} leaves no core to work. Use 1 or more.")
    kind = arguments.plot and plot_format(arguments.plot)
    trials: list[Trial] = []
    cut_short: BaseException | None = None
    with ExitStack() as files:
        sheet, picture = (
            path and files.enter_context(replacing(path)) for path in (arguments.csv, arguments.plot)
        )
        try:
            with Workers(min(arguments.jobs or cores(), cores(), len(plan.setups))) as workers:
                trials.extend(progress(iterable=plan.run(workers), total=len(plan.setups), unit=" runs"))
        except (KeyboardInterrupt, InputError) as cause:
            if not trials:
                raise
            cut_short = cause
            print(f"Stopped after {len(trials)} of {len(plan.setups)} runs, which are kept.", file=sys.stderr)
        print(_means(plan, trials))
        if sheet:
            sheet.write(_rows(plan, trials).encode())
        if picture:
            plot(plan, trials, picture, kind)
    if cut_short:
        raise cut_short


def _means(plan: Sweep, trials: list[Trial]) -> str:
    readouts = plan.scene.readouts
    rows = [[*plan.values, "runs", *(with_unit(name, unit) for name, unit in readouts.items())]]
    for point, estimates in plan.summary(trials).items():
        first = next(iter(estimates.values()))
        rows.append([*map(spelled, point), str(first.count + first.missing), *map(str, estimates.values())])
    return (
        table(rows)
        + "\n± is the 95% interval of the mean. A room that did not empty is a run without a time."
    )


def _rows(plan: Sweep, trials: list[Trial]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow([*plan.values, "seed", *plan.scene.readouts])
    for run in plan.ordered(trials):
        point = ("none" if value is None else value for value in plan.point_of(run))
        writer.writerow([*point, run.setup.seed, *(run.readouts[name] for name in plan.scene.readouts)])
    return text.getvalue()
