"""What can be set in the pen."""

from crowd.settings import Choice, Number, Setting

EXTRA_BARRIERS = ("second", "third", "fourth")

SETTINGS: tuple[Setting, ...] = (
    Number(
        name="people",
        about="People in the pen",
        default=150,
        slider=(50, 220),
        step=5,
        limits=(0, 1000),
        whole=True,
    ),
    Number(
        name="push",
        about="How hard each person leans forwards",
        unit="N",
        default=100,
        slider=(0, 300),
        step=5,
        limits=(0, 600),
    ),
    Choice(
        name="bodies", about="Whether bodies give under pressure", default="soft", options=("soft", "rigid")
    ),
    Number(
        name="strength",
        about="Load at which a barrier gives way",
        unit="N/m",
        default=5000,
        slider=(2000, 10_000),
        step=250,
        limits=(100, 1e9),
    ),
    Number(
        name="width",
        about="Width of the pen; at the least, people stand in a single line",
        unit="m",
        default=5,
        slider=(3, 7),
        step=0.5,
        limits=(0.52, 30),
    ),
    *(
        Number(
            name=name,
            about=f"Distance of a {name} barrier behind the front one",
            unit="m",
            default=None,
            slider=(1, 8),
            step=0.1,
            limits=(1, 100),
        )
        for name in EXTRA_BARRIERS
    ),
)
