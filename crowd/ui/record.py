"""The full screen as a file, with no display."""

import io
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import pygame
from tqdm import trange

from crowd.errors import InputError
from crowd.scene import Scene, Setup
from crowd.ui.app import App

RATE = 25  # frames for each second of playback


def frames(app: App, seconds: float) -> Iterator[Callable[[], pygame.Surface]]:
    """Play `seconds` of simulated time. Each item draws the current frame, for a format that wants it."""
    app.update(seconds=0)
    assert app.view
    playback = seconds / app.view.playback.speed
    count = round(playback * RATE) or int(seconds > 0)
    yield app.draw
    for _ in trange(count, desc="Recording", unit="frame", leave=False, disable=None):
        app.update(seconds=playback / count)
        yield app.draw


def last_picture(shots: Iterator[Callable[[], pygame.Surface]]) -> bytes:
    *_, draw = shots
    file = io.BytesIO()
    pygame.image.save(draw(), file, "png")
    return file.getvalue()


FORMATS = {".png": last_picture}


def record(
    scenes: Sequence[Scene],
    scene: Scene,
    setup: Setup,
    path: Path,
    seconds: float,
    size: tuple[int, int],
    lang: str,
) -> None:
    encode = FORMATS.get(path.suffix.lower())
    if encode is None:
        raise InputError(f"Cannot record to {path.name}. End the name in {' or '.join(FORMATS)}.")
    if not path.parent.is_dir():
        raise InputError(f"There is no folder {path.parent}. Make it first, or name another.")
    scene.simulation(setup)  # refuses a crowd that does not fit, where the window would thin it
    data = encode(frames(App(scenes, scene, setup, lang, size), seconds))
    try:
        path.write_bytes(data)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Name another file.") from None
