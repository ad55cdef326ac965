"""Puts the challenges into a window."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from crowd.arcade.scores import Scores
from crowd.paths import ASSETS, USER
from crowd.ui.app import App
from crowd.ui.page import Page


def challenge_names() -> list[str]:
    return sorted(path.stem for path in (ASSETS / "challenges").glob("*.toml"))


@dataclass
class Options:
    """`initials` and `volume` may be changed at any time."""

    challenges: Sequence[str] | None = None  # in this order; None for all
    initials: bool = True
    volume: float = 0.6  # from 0 to 1
    folder: Path = USER.user_data_path


class Arcade:
    """Make it before the app's first frame."""

    def __init__(self, app: App, options: Options | None = None) -> None:
        self.app, self.options = app, options or Options()
        self.page: Page | None = None

    @cached_property
    def scores(self) -> Scores:
        return Scores(self.options.folder)

    @property
    def active(self) -> bool:
        """Whether one of its screens is on show."""
        return self.page in self.app.pages

    @property
    def watching(self) -> bool:
        """Whether the visitor is waiting for a run that they started, which always ends by itself."""
        return False

    def abandon(self) -> None:
        """Back to the scene, forgetting all about the visitor but their saved scores."""
        if self.page:
            self.app.close(self.page)
