"""Where the pressure goes: small pushes that add up on a barrier."""

from crowd.scene import Headline, Scene, Setup
from scenes.barrier.claims import CLAIMS
from scenes.barrier.settings import EXTRA_BARRIERS, SETTINGS
from scenes.barrier.simulation import Barrier


def front_barrier_only(setup: Setup) -> Setup:
    return setup.changed(**dict.fromkeys(EXTRA_BARRIERS))


SCENE = Scene(
    name="barrier",
    about="A crowd leans on a barrier, and the pushes add up from back to front",
    settings=SETTINGS,
    readouts={"load": "N/m", "front_density": "/m²", "broken": "barriers", "peak_load": "N/m"},
    simulation=Barrier,
    view="scenes.barrier.view:BarrierView",
    seconds=45,
    presets={"leaning": {}, "overloaded": {"push": 200}, "shared": {"push": 200, "second": 4.2}},
    claims=CLAIMS,
    headline=Headline(readout="peak_load", lower_is_better=True, baseline=front_barrier_only, seconds=25),
)
