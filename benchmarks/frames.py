"""Work per frame in a real 1080p window: 200 people in a jam at 4×, at rest and while a pillar is dragged.

    python -m benchmarks.frames

A frame's work is all from reading events to the flip. Wall time includes waiting for the display and for
other programs; CPU time is this thread's alone.
"""

import math
import time
from collections.abc import Callable

import numpy as np
import pygame

from crowd.ui.app import App
from crowd.ui.hand import Hand
from crowd.ui.window import FRAME, Window
from scenes import SCENES

FRAMES = 900


def measure(window: Window, app: App, name: str, target: float, act: Callable[[int], object]) -> None:
    assert app.view
    took, began_at = np.empty((FRAMES, 2)), app.view.sim.time
    for frame in range(FRAMES):
        act(frame)
        wall, cpu = time.perf_counter(), time.thread_time()
        window.frame(app, FRAME)
        took[frame] = time.perf_counter() - wall, time.thread_time() - cpu
        time.sleep(max(FRAME - took[frame, 0], 0))
    (wall_median, cpu_median), (wall_99, cpu_99) = np.percentile(took * 1000, (50, 99), axis=0)
    speed = (app.view.sim.time - began_at) / (FRAMES * FRAME)
    print(
        f"{name:15} wall: median {wall_median:4.1f}, 99% {wall_99:4.1f} ms   "
        f"CPU: median {cpu_median:4.1f}, 99% {cpu_99:4.1f} ms   (target {target} ms)   played at {speed:.2f}×"
    )


def main() -> None:
    scene = SCENES[0]
    with Window((1920, 1080)) as window:
        app = App(SCENES, scene, scene.setup(scene.opening), size=window.size, live=True)
        while (view := app.view) is None:
            window.frame(app, FRAME)
            time.sleep(FRAME)

        def refill(toggled: str) -> None:
            view.restart()
            view.toggle(toggled)
            for _ in range(60):
                window.frame(app, FRAME)
                time.sleep(FRAME)

        measure(window, app, "playing", 8, lambda _: None)

        refill("pressure")
        measure(window, app, "pressure view", 8, lambda _: None)

        refill("pressure")
        hand, side = Hand(app), view.setup.settings["room"]

        def drag(frame: int) -> None:
            turn = frame / 25
            spot = view.stage.camera.spot((side - 2.6 + 1.2 * math.cos(turn), side / 2 + 2 * math.sin(turn)))
            pygame.event.post(hand.event("move" if frame else "down", spot))

        measure(window, app, "pillar dragged", 16.7, drag)


if __name__ == "__main__":
    main()
