"""Work per frame in a real 1080p window for the ring, the swaying crowd and the barrier, overlays on.

python -m benchmarks.scene_frames
"""

import time

from benchmarks.frames import measure
from crowd.ui.app import App
from crowd.ui.window import FRAME, Window
from scenes import SCENES, barrier, dense, ring

# Name, scene, settings, and the seconds played first so that diagrams and trails are full.
CASES = (
    ("ring", ring.SCENE, {}, 60),
    ("dense", dense.SCENE, {}, 40),
    ("dense, 10,086", dense.SCENE, dense.SCENE.presets["huge"], 60),
    ("barrier", barrier.SCENE, {}, 10),
)


def main() -> None:
    with Window((1920, 1080)) as window:
        for name, scene, settings, seconds in CASES:
            app = App(SCENES, scene, scene.setup(settings), size=window.size, live=True)
            while (view := app.view) is None:
                window.frame(app, FRAME)
                time.sleep(FRAME)
            view.on |= set(view.toggles)
            while view.sim.time < seconds:
                app.update(seconds=FRAME)
            window.frame(app, FRAME)
            measure(window, app, name, 16.7, lambda _: None)


if __name__ == "__main__":
    main()
