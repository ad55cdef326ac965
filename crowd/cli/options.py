"""What the commands share: turning options into a setup, and showing progress and tables."""

from argparse import Namespace
from collections.abc import Sequence
from typing import Any

from tqdm import tqdm

from crowd.errors import InputError
from crowd.files.layouts import located, open_layout
from crowd.scene import Scene, Setup
from crowd.settings import pick


def assignment(text: str, form: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not (equals and name.strip() and value.strip()):
        raise InputError(f"{text!r} is not of the form {form}.")
    return name, value


def chosen(
    scenes: Sequence[Scene], arguments: Namespace, *, opening: bool = False, attended: bool = False
) -> tuple[Scene, Setup]:
    """`opening` starts from the settings that the window opens with, instead of the defaults.

    A layout file brings its own settings and seed, and the options override those.
    """
    by_name = {scene.name: scene for scene in scenes}
    scene = by_name[pick(arguments.scene or scenes[0].name, by_name, "scene")]
    if arguments.layout:
        its_scene, base = open_layout(located(arguments.layout), scenes)
        if arguments.scene and its_scene is not scene:
            raise InputError(
                f"{arguments.layout.name} is for the {its_scene.name} scene, not {scene.name}. "
                f"Name {its_scene.name} instead."
            )
        scene = its_scene
    else:
        base = scene.setup(scene.opening if opening else {})
    settings = dict(base.settings)
    for name, value in (assignment(text, "--set NAME=VALUE") for text in arguments.set):
        settings[pick(name, settings, "setting")] = value
    setup = scene.setup(settings, base.seed if arguments.seed is None else arguments.seed, base.layout)
    if scene.unattended and not attended:
        scene.unattended(setup)
    return scene, setup


def progress(**options: Any) -> "tqdm[Any]":
    """On standard error, once the work has lasted a second."""
    return tqdm(delay=1, leave=False, mininterval=0.5, **options)


def table(rows: Sequence[Sequence[str]], indent: str = "") -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(indent + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def spelled(value: object) -> str:
    return f"{value:g}" if isinstance(value, float) else str(value).lower()
