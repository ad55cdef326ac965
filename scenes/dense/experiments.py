"""What the square can find out about itself."""

from crowd.scene import Experiment

EXPERIMENTS = (
    Experiment(
        name="density",
        readout="sway",
        x=("density", (2.5, 3.0, 3.5, 4.0, 4.5, 5.0, 6.0, 7.0, 8.0)),
        series={"sway": {}},
        seeds=4,
        seconds=90,
    ),
)
