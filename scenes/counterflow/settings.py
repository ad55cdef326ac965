"""The settings of the counterflow scene."""

from crowd.physics.state import MAX_PEOPLE
from crowd.settings import Number
from crowd.streams import SPEED, model_choice

RUSH_HOUR = 190  # people

SETTINGS = (
    Number(
        name="people",
        about="People in the corridor",
        default=80,
        slider=(0, 300),
        step=10,
        limits=(0, MAX_PEOPLE),
        whole=True,
    ),
    SPEED,
    model_choice("force"),
    Number(
        name="isotropy",
        about="For the force model: 0 heeds what is ahead, 1 heeds all sides alike",
        needs=("model", "force"),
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
)
