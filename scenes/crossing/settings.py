"""The settings of the crossing scene."""

from crowd.physics.state import MAX_PEOPLE
from crowd.settings import Number
from crowd.streams import SPEED, model_choice

SETTINGS = (
    Number(
        name="people",
        about="People on the floor",
        default=200,
        slider=(0, 400),
        step=10,
        limits=(0, MAX_PEOPLE),
        whole=True,
    ),
    SPEED,
    model_choice("power_law"),
    Number(
        name="angle",
        about="Between the two streams",
        unit="degrees",
        default=90.0,
        slider=(30, 180),
        step=5,
        limits=(0, 180),
    ),
    Number(
        name="size",
        about="Side of the square, whose opposite edges are joined",
        unit="m",
        default=16.0,
        slider=(10, 24),
        step=1,
        limits=(6, 300),
    ),
)
