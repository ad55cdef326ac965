"""What a kiosk survives: being killed while it saves, and a crashed or frozen window. For Linux.

    python -m benchmarks.recovery

It opens the locked window on the current display, and uses settings, scores and logs of its own.
"""

import itertools
import multiprocessing
import os
import random
import re
import signal
import subprocess
import sys
import tempfile
import time
from datetime import datetime
from pathlib import Path

from crowd.arcade.kiosk.settings import TEMPLATE, read, store
from crowd.arcade.scores import Score, Scores
from crowd.files.layouts import open_layout, save_layout
from crowd.layout import Layout, Pillar
from scenes import SCENES

KILLS = 100
LAYOUT = Layout(pillars=tuple(Pillar((1 + k % 10, 1 + k // 10), 0.2) for k in range(100)))

# Python runs this in each process of the kiosk. It notes when a scene is first on the screen.
STOPWATCH = """
import os, sys
if "pulse.serve" in " ".join(sys.orig_argv):
    from crowd.ui.window import Window
    frame = Window.frame
    def timed(window, app, seconds):
        frame(window, app, seconds)
        if app.view:
            Window.frame = frame
            print("Playing in process", os.getpid())
    Window.frame = timed
"""


def keep_saving(folder: Path, saves) -> None:
    scores = Scores(folder)
    for turn in itertools.count():
        scores.add(Score(f"c{turn % 4}", random.randrange(1000), 1, datetime.now(), "ABC", {}, LAYOUT))
        save_layout(folder / "layout.json", SCENES[0].name, SCENES[0].setup(seed=turn, layout=LAYOUT))
        store(folder / "kiosk.toml", "volume", turn % 100)
        saves.value += 1


def kill_while_saving(folder: Path) -> None:
    (folder / "kiosk.toml").write_bytes(TEMPLATE.read_bytes())
    context = multiprocessing.get_context("fork")
    saves, kept, in_mid_write, whole = context.RawValue("i"), 1, 0, 0
    while in_mid_write < KILLS:
        before, saver = saves.value, context.Process(target=keep_saving, args=(folder, saves))
        saver.start()
        while saves.value == before:
            time.sleep(0.001)
        time.sleep(random.uniform(0, 0.02))
        saver.kill()
        saver.join()
        in_mid_write += any(folder.glob(f".*.{saver.pid}.part"))
        scores = Scores(folder).all
        assert len(scores) >= kept and not any(folder.glob("*damaged*"))
        assert open_layout(folder / "layout.json", SCENES)[1].layout == LAYOUT
        assert read(folder / "kiosk.toml", [scene.name for scene in SCENES]).idle == 75
        kept, whole = len(scores), whole + 1
    print(
        f"Killed {whole} times, {in_mid_write} of them with a file half written: all files whole each time."
    )


def restart(folder: Path) -> None:
    (folder / "sitecustomize.py").write_text(STOPWATCH)
    homes = {f"XDG_{kind}_HOME": str(folder) for kind in ("CONFIG", "DATA", "STATE")}
    command, env = (
        [sys.executable, "main.py", "--kiosk"],
        {**os.environ, **homes, "PYTHONPATH": f"{folder}:."},
    )
    with subprocess.Popen(command, env=env, stderr=subprocess.PIPE, text=True) as kiosk:
        playing = (
            int(found[1]) for line in kiosk.stderr if (found := re.match(r"Playing in process (\d+)", line))
        )
        try:
            window = next(playing)
            for blow in (
                signal.SIGKILL,
                signal.SIGSEGV,
                signal.SIGSTOP,
                signal.SIGTERM,
                signal.SIGKILL,
                signal.SIGSTOP,
            ):
                time.sleep(1)
                os.kill(window, blow)
                began, window = time.monotonic(), next(playing)
                print(f"{blow.name:8} playing again after {time.monotonic() - began:4.1f} s (target 15 s)")
        finally:
            kiosk.terminate()


if __name__ == "__main__":
    for check in (kill_while_saving, restart):
        with tempfile.TemporaryDirectory() as name:
            check(Path(name))
