"""What can be set in the square."""

from crowd.settings import Number

SETTINGS = (
    Number(
        name="density",
        about="People per square metre",
        unit="/m²",
        default=6,
        slider=(2, 9),
        step=0.1,
        limits=(0, 10),
    ),
    Number(
        name="drive",
        about="The drive β/βc, which sways the crowd above 1; without it the drive follows the density",
        default=None,
        slider=(0.85, 1.25),
        step=0.01,
        limits=(0, 1.5),
    ),
    Number(
        name="size",
        about="Side of the square",
        unit="m",
        default=23,
        slider=(10, 42),
        step=0.5,
        limits=(5, 70),
    ),
    Number(
        name="noise",
        about="Strength σp of the random pushing",
        default=2,
        slider=(0.2, 4),
        step=0.1,
        limits=(0, 10),
    ),
)
