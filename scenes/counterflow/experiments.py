"""What the corridor can find out about itself."""

from crowd.models import AVOIDING
from crowd.scene import Experiment

EXPERIMENTS = (
    Experiment(
        name="people",
        readout="lane_order",
        x=("people", (40, 80, 120, 160, 190)),
        series={model: {"model": model} for model in AVOIDING},
        seeds=6,
    ),
    Experiment(
        name="isotropy",
        readout="lane_order",
        x=("isotropy", (0.0, 0.2, 0.4, 0.6, 0.8, 1.0)),
        series={"few": {"people": 50}, "usual": {}, "many": {"people": 120}},
    ),
)
