"""What the ring can find out about itself."""

from crowd.scene import Experiment

EXPERIMENTS = (
    Experiment(
        name="reaction",
        readout="speed_spread",
        x=("reaction", (0.3, 0.4, 0.5, 0.55, 0.6, 0.65, 0.7, 0.8, 0.9, 1.1, 1.3, 1.5)),
        series={"full": {}, "roomy": {"people": 15}},
    ),
)
