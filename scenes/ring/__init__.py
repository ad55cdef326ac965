"""A jam with no cause: stop-and-go waves in single file."""

from crowd.scene import Scene
from scenes.ring.claims import CLAIMS
from scenes.ring.experiments import EXPERIMENTS
from scenes.ring.settings import SETTINGS
from scenes.ring.simulation import Ring

SCENE = Scene(
    name="ring",
    about="Single file round a ring, where stop-and-go waves arise from nothing",
    settings=SETTINGS,
    readouts={"mean_speed": "m/s", "speed_spread": "m/s", "wave_speed": "m/s"},
    simulation=Ring,
    view="scenes.ring.view:RingView",
    seconds=300,
    presets={
        "waves": {},
        "even": {"jitter": 0},
        "alert": {"reaction": 0.3},
        "roomy": {"people": 15},
    },
    claims=CLAIMS,
    experiments=EXPERIMENTS,
)
