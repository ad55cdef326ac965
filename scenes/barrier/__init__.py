"""Where the pressure goes: small pushes that add up on a barrier."""

from crowd.scene import Scene
from scenes.barrier.claims import CLAIMS
from scenes.barrier.settings import SETTINGS
from scenes.barrier.simulation import Barrier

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
)
