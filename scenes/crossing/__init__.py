"""Crossing: two streams pass through each other in stripes."""

from crowd.scene import Headline, Scene
from scenes.crossing.claims import CLAIMS
from scenes.crossing.settings import SETTINGS
from scenes.crossing.simulation import Torus

SCENE = Scene(
    name="crossing",
    about="Two streams cross on a floor without edges.",
    settings=SETTINGS,
    readouts={"segregation": "", "stripe_angle": "degrees", "stripe_clarity": "", "efficiency": ""},
    simulation=Torus,
    view="scenes.crossing.view:TorusView",
    seconds=90,
    presets={"square": {}, "slanting": {"angle": 60.0}, "head_on": {"angle": 180.0}},
    claims=CLAIMS,
    takes_layout=True,
    headline=Headline(readout="efficiency", lower_is_better=False, seconds=45),
)
