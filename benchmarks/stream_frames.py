"""Work per frame in a real 1080p window for lanes and stripes: the fullest floor, 4×, and a walker's overlay.

python -m benchmarks.stream_frames
"""

import time

from benchmarks.frames import measure
from crowd.models import AVOIDING
from crowd.ui.app import App
from crowd.ui.walker import WALKER
from crowd.ui.window import FRAME, Window
from scenes import SCENES, counterflow, crossing


def main() -> None:
    with Window((1920, 1080)) as window:
        for scene in (counterflow.SCENE, crossing.SCENE):
            most = next(setting.slider[1] for setting in scene.settings if setting.name == "people")
            for model in AVOIDING:
                app = App(
                    SCENES, scene, scene.setup({"people": most, "model": model}), size=window.size, live=True
                )
                while (view := app.view) is None:
                    window.frame(app, FRAME)
                    time.sleep(FRAME)
                view.playback.speed = 4
                view.toggle(WALKER)
                while view.sim.time < 8:
                    window.frame(app, FRAME)
                measure(window, app, f"{scene.name} {model:9}", 16.7, lambda _: None)
                app.shut_down()


if __name__ == "__main__":
    main()
