"""The scenes, in the order of their tabs."""

from scenes import barrier, dense, evacuation, ring

SCENES = (evacuation.SCENE, ring.SCENE, dense.SCENE, barrier.SCENE)


def main() -> None:
    from crowd import cli

    raise SystemExit(cli.main(SCENES))
