"""The scenes, in the order of their tabs."""

from scenes import evacuation

SCENES = (evacuation.SCENE,)


def main() -> None:
    from crowd import cli

    raise SystemExit(cli.main(SCENES))
