import numpy as np
import pygame
import pytest

from crowd.ui.app import App
from crowd.ui.hand import Hand
from scenes.dense import SCENE


def opened(seed=0, **settings):
    app = App([SCENE], SCENE, SCENE.setup(settings, seed), "en", (1366, 768))
    app.frame()
    app.frame()
    return app


def watch(app, seconds):
    for _ in range(25 * seconds):
        app.update(seconds=0.04)
    return app.frame()


def test_a_visitor_sees_the_sway_within_ten_seconds_of_raising_the_density():
    app = opened(density=2.5)
    watch(app, 2)
    assert app.view.sim.history["sway"][-1] < 0.06
    Hand(app).drag("setting.density", app.view.control("setting.density").area.move(30, 0).center)
    assert 5.5 < app.view.setup.settings["density"] < 6.5
    watch(app, 10)
    assert app.view.sim.history.recent("sway", 18).mean() > 0.35
    assert "Fast forward 4×" in dict(app.canvas.written)


@pytest.mark.parametrize("seed", [0, 1])
def test_colour_tells_the_way_round(seed):
    app = opened(seed, size=10, noise=0.4)
    screen = watch(app, 8)
    red, _, blue = pygame.transform.average_color(screen, app.canvas.pixels(app.view.stage.area))[:3]
    assert np.sign(red - blue) == app.view.sim.readouts()["handedness"]


@pytest.mark.parametrize("density", [0, 0.02, 4])
def test_overlays_are_drawn_over_any_crowd(density):
    app = opened(density=density, size=8)
    app.view.playback.paused = True
    plain = pygame.image.tobytes(
        app.frame().subsurface(app.canvas.pixels(app.view.stage.area.scale_by(0.6))), "RGB"
    )
    for overlay in ("toggle.contacts", "toggle.field"):
        Hand(app).tap(overlay)
    assert app.view.on == {"contacts", "field"}
    assert plain != pygame.image.tobytes(
        app.frame().subsurface(app.canvas.pixels(app.view.stage.area.scale_by(0.6))), "RGB"
    )
