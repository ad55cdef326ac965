import pytest

from crowd.ui.app import App
from crowd.ui.hand import Hand
from scenes import SCENES


@pytest.fixture
def open_room(tmp_path):
    def opened(size=(1024, 600), **settings):
        scene = SCENES[0]
        app = App(SCENES, scene, scene.setup({**scene.opening, "people": 30, **settings}), size=size)
        app.screenshots.folder = tmp_path / "pictures"
        app.frame()
        return app

    return opened


@pytest.fixture
def app(open_room):
    """The room with a few people, and a camera that holds still."""
    app = open_room()
    app.reduced_motion = True
    app.frame()
    return app


@pytest.fixture
def hand(app):
    return Hand(app)
