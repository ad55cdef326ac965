"""Real processes, doing jobs that crash, freeze, compile or refuse."""

import logging
import time
from functools import partial

import pytest
from numba.core.compiler_lock import global_compiler_lock

from crowd.arcade.kiosk import pulse, supervisor
from crowd.errors import InputError


def crash(beat):
    beat()
    raise RuntimeError("on purpose")


def freeze(beat):
    beat()
    time.sleep(600)


def compile_slowly(beat):
    beat()
    with global_compiler_lock:
        time.sleep(1.3)
    return pulse.LEAVE


def refuse(beat):
    raise InputError("No display.")


def test_it_restarts_after_a_crash_and_a_freeze_but_waits_for_a_compiler(monkeypatch, caplog):
    monkeypatch.setattr(pulse, "FROZEN", 0.9)
    monkeypatch.setattr(supervisor, "LONGEST_PAUSE", 0)
    caplog.set_level(logging.INFO)
    jobs = [crash, freeze, compile_slowly]
    supervisor.supervise(partial(jobs.pop, 0))
    assert not jobs
    assert caplog.text.count("The window froze") == 1 and "RuntimeError: on purpose" in caplog.text


def test_a_refusal_at_the_first_start_ends_it():
    with pytest.raises(InputError, match="No display"):
        supervisor.supervise(partial([refuse].pop, 0))


def test_the_log_rotates_and_an_unwritable_one_is_no_error(tmp_path, monkeypatch):
    monkeypatch.setattr(supervisor, "LOG_SIZE", 1000)
    monkeypatch.setattr(logging, "raiseExceptions", False)
    for folder in (tmp_path, tmp_path / "kiosk.log" / "under a file"):
        handler = supervisor.log_file(folder)
        for _ in range(100):
            handler.emit(logging.makeLogRecord({"msg": "x" * 100}))
        handler.close()
    sizes = [path.stat().st_size for path in tmp_path.iterdir()]
    assert len(sizes) == 5 and max(sizes) <= 1000
