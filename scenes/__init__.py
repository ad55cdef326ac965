"""The scenes, in the order of their tabs."""

from scenes import barrier, counterflow, crossing, dense, evacuation, ring, sandbox

SCENES = (
    evacuation.SCENE,
    counterflow.SCENE,
    ring.SCENE,
    crossing.SCENE,
    dense.SCENE,
    barrier.SCENE,
    sandbox.SCENE,
)


def main() -> None:
    from crowd import cli

    raise SystemExit(cli.main(SCENES))
