"""From what a user asked for, on the command line or in Python, to a scene and its setup."""

import logging
from collections.abc import Iterable, Sequence
from functools import partial
from os import PathLike
from pathlib import Path

from crowd.errors import InputError
from crowd.files.layouts import located, open_layout
from crowd.layout import Layout
from crowd.scene import Scene, Setup
from crowd.settings import Values, pick

UNUSED = (
    "%s: waypoints, journeys and stray lines or points are not used (%d here). People find their own routes."
)

log = logging.getLogger(__name__)


def requested(
    scenes: Sequence[Scene],
    name: str | None,
    settings: Values,
    seed: int | None,
    layout: Layout | str | PathLike[str] | None,
    *,
    varied: Iterable[str] = (),
    opening: bool = False,
    attended: bool = False,
) -> tuple[Scene, Setup]:
    """A layout file brings its own settings and seed, which `settings` and `seed` override.

    `opening` starts from the settings that the window opens with, instead of the defaults.
    """
    by_name = {scene.name: scene for scene in scenes}
    scene = by_name[pick(name or scenes[0].name, by_name, "scene")]
    if layout is None or isinstance(layout, Layout):
        base = scene.setup(scene.opening if opening else {}, layout=layout)
    else:
        its_scene, base = open_layout(located(Path(layout)), scenes, partial(log.warning, UNUSED, layout))
        if name and its_scene is not scene:
            raise InputError(
                f"{Path(layout).name} is for the {its_scene.name} scene, not {scene.name}. "
                f"Name {its_scene.name} instead."
            )
        scene = its_scene
    given = {pick(key, base.settings, "setting"): value for key, value in settings.items()}
    setup = scene.setup({**base.settings, **given}, base.seed if seed is None else seed, base.layout)
    _refuse_idle(scene, setup, {*given, *(pick(key, base.settings, "setting") for key in varied)}, set(given))
    if scene.unattended and not attended:
        scene.unattended(setup)
    return scene, setup


def _refuse_idle(scene: Scene, setup: Setup, named: set[str], fixed: set[str]) -> None:
    """A setting that can have no effect would pass for one that makes no difference."""
    for setting in scene.settings:
        if setting.name in named and setting.needs and not setting.applies(setup.settings):
            other, value = setting.needs
            left_alone = setting.name in fixed and setup.settings[setting.name] == setting.default
            if other not in named - fixed and not left_alone:
                raise InputError(
                    f"{setting.name} does not apply to {other}={setup.settings[other]}. "
                    f"Leave it out, or use {other}={value}."
                )
