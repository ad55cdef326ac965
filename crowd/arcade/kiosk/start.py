"""`crowd --kiosk`: read the settings, open the log, and keep a locked window on the screen."""

import logging
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from crowd.arcade.kiosk import pulse
from crowd.arcade.kiosk.app import Kiosk
from crowd.arcade.kiosk.settings import Settings, new_code, read, usual_file
from crowd.arcade.kiosk.supervisor import log_file, supervise
from crowd.errors import InputError
from crowd.paths import USER
from crowd.scene import Scene, Setup
from crowd.ui.runner import start_fitting
from crowd.ui.window import Window

log = logging.getLogger("crowd")


def start(
    scenes: Sequence[Scene], path: Path | None, first: tuple[Scene, Setup] | None, lang: str | None
) -> None:
    """`first` and `lang` come from the command line, and go ahead of the file's scenes and languages."""
    logging.raiseExceptions = False
    log.setLevel(logging.INFO)
    log.addHandler(file := log_file(USER.user_log_path))
    log.addHandler(terminal := logging.StreamHandler())
    path, is_new = (path.absolute(), False) if path else usual_file()
    spare_code = new_code()

    def current() -> Settings:
        settings = read(path, [scene.name for scene in scenes])
        return replace(
            settings,
            code=settings.code or spare_code,
            scenes=_led_by(first and first[0].name, settings.scenes),
            languages=_led_by(lang, settings.languages),
        )

    settings: Settings

    def next_job() -> pulse.Job:
        nonlocal settings, is_new
        try:
            settings = current()
        except InputError as error:
            log.warning("Keeping the last good settings. %s", error)
        if settings.code == spare_code:  # for whoever started it, and not for the log
            note = f"{path} has no staff.code. Until the kiosk is closed, it is {spare_code}."
            terminal.handle(logging.makeLogRecord({"msg": note}))
        tells_code, is_new = is_new, False
        return partial(_show, scenes, settings, first and first[1], tells_code)

    usual = signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # takes the window along
    try:
        settings = current()
        if first:
            start_fitting(*first)  # a setup that cannot run is refused once, not at every restart
        log.info("Settings and staff code: %s. Log: %s.", path, USER.user_log_path)
        log.info("To leave, tap the top left corner five times or press Ctrl+Shift+K, then enter the code.")
        supervise(next_job)
    except InputError as error:
        log.removeHandler(terminal)  # the command line prints it there
        log.error("%s", error)
        raise
    finally:
        signal.signal(signal.SIGTERM, usual)
        log.removeHandler(terminal)
        log.removeHandler(file)
        with suppress(OSError):  # a full disk
            file.close()


def _led_by(name: str | None, names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys((name, *names))) if name else names


def _show(
    scenes: Sequence[Scene],
    settings: Settings,
    first: Setup | None,
    tells_code: bool,
    beat: Callable[[], None],
) -> int:
    with Window(display=settings.display - 1, locked=True) as window:
        if window.display != settings.display - 1:
            log.warning("screen.display = %d is not connected. Using the first.", settings.display)
        kiosk = Kiosk(scenes, settings, window.size, first=first, live=True, beat=beat)
        kiosk.tells_code = tells_code
        window.run(kiosk)
    return pulse.RELOAD if kiosk.wants_reload else pulse.LEAVE
