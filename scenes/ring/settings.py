"""What can be set on the ring."""

from crowd.settings import Number

SETTINGS = (
    Number(
        name="people",
        about="People on the ring",
        default=26,
        slider=(8, 50),
        step=1,
        limits=(0, 3000),
        whole=True,
    ),
    Number(
        name="reaction",
        about="Time to adapt one's speed to the gap ahead",
        unit="s",
        default=0.9,
        slider=(0.2, 1.5),
        step=0.01,
        limits=(0.01, 5),
    ),
    Number(
        name="length",
        about="Length of the ring",
        unit="m",
        default=26,
        slider=(16, 50),
        step=1,
        limits=(3, 1000),
    ),
    Number(
        name="jitter",
        about="How far from evenly spaced people start, at most",
        unit="m",
        default=0.25,
        slider=(0, 0.3),
        step=0.01,
        limits=(0, 1),
    ),
)
