"""The venue's own place and challenges. One that cannot be used is left out, and the exhibit goes on."""

import logging
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from crowd.arcade.challenge import challenge_names, challenges
from crowd.arcade.kiosk.settings import Settings
from crowd.errors import InputError, prefixed
from crowd.files.layouts import READY_MADE, open_layout
from crowd.scene import Scene, Setup
from crowd.ui.runner import start_fitting

Found = TypeVar("Found")

log = logging.getLogger(__name__)


class Own:
    def __init__(self, settings: Settings, scenes: Sequence[Scene]) -> None:
        self.trouble = ""  # for the staff page
        names = challenge_names() if settings.challenges is None else settings.challenges
        usable = [each for name in names for each in self._tried(partial(challenges, scenes, [name])) or ()]
        if settings.challenges is None:
            usable.sort(key=lambda challenge: challenge.rules.order)
        self.challenges = [challenge.name for challenge in usable]
        first = next((path for path in settings.places if path not in READY_MADE), None)
        self.place = self._tried(partial(_runnable, first, scenes)) if first else None

    def _tried(self, reading: Callable[[], Found]) -> Found | None:
        try:
            return reading()
        except InputError as error:
            log.warning("%s", error)
            self.trouble = str(error)
            return None


def _runnable(path: Path, scenes: Sequence[Scene]) -> Setup:
    scene, setup = open_layout(path, scenes)
    with prefixed(f"Cannot run {path.name}."):
        return start_fitting(scene, setup).setup
