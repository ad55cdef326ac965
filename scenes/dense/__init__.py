"""Thousands sway as one: the collective orbits of a very dense crowd."""

from crowd.scene import Scene
from scenes.dense.claims import CLAIMS
from scenes.dense.experiments import EXPERIMENTS
from scenes.dense.settings import SETTINGS
from scenes.dense.simulation import Dense

SCENE = Scene(
    name="dense",
    about="A packed square, in which thousands of people begin to sway in circles",
    settings=SETTINGS,
    readouts={
        "orbit_radius": "model units",
        "period": "s",
        "handedness": "+1 anticlockwise, -1 clockwise",
        "largest_cluster": "share of the crowd",
        "sway": "m",
    },
    simulation=Dense,
    view="scenes.dense.view:DenseView",
    seconds=180,
    presets={"loose": {"density": 2.5}, "packed": {}, "huge": {"size": 41}},
    claims=CLAIMS,
    experiments=EXPERIMENTS,
)
