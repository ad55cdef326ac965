"""Counterflow: lanes form although nobody is told a side."""

from crowd.physics.state import MAX_PEOPLE
from crowd.scene import Scene
from crowd.settings import Number
from crowd.streams import SPEED, model_choice
from scenes.counterflow.experiments import EXPERIMENTS
from scenes.counterflow.simulation import Corridor

SCENE = Scene(
    name="counterflow",
    about="Two streams meet in a corridor.",
    settings=(
        Number(
            name="people",
            about="People in the corridor",
            default=80,
            slider=(0, 260),
            step=10,
            limits=(0, MAX_PEOPLE),
            whole=True,
        ),
        SPEED,
        model_choice("force"),
        Number(
            name="isotropy",
            about="For the force model: 0 heeds what is ahead, 1 heeds all sides alike",
            default=0.0,
            slider=(0, 1),
            step=0.05,
            limits=(0, 1),
        ),
        Number(
            name="length",
            about="Length of the corridor, whose ends are joined",
            unit="m",
            default=20.0,
            slider=(12, 30),
            step=1,
            limits=(6, 300),
        ),
        Number(
            name="width",
            about="Clear width of the corridor",
            unit="m",
            default=6.0,
            slider=(2, 10),
            step=0.5,
            limits=(1, 300),
        ),
    ),
    readouts={"lane_order": "", "efficiency": ""},
    simulation=Corridor,
    view="scenes.counterflow.view:CorridorView",
    seconds=120,
    presets={
        "everyday": {"people": 80, "speed": 1.4, "isotropy": 0.0},
        "rush_hour": {"people": 190, "speed": 1.4, "isotropy": 0.0},
    },
    takes_layout=True,
    experiments=EXPERIMENTS,
)
