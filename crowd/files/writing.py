"""Writing a file whole or not at all."""

import errno
import itertools
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from crowd.errors import InputError


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once it is complete and on the disk.

    It is opened at once, so that a bad path is refused before any long work.
    """
    try:
        if path.exists() and not path.is_file():  # a pipe or a device is written to, never replaced
            with path.open("wb") as file:
                yield file
            return
        target = path.resolve()
        draft = target.with_name(f".{target.name}.{os.getpid()}.part")
        try:
            with draft.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise _refusal(f"Cannot write {path}", error) from error


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise _refusal(f"Cannot make the folder {path}", error) from error


def vacant(path: Path) -> Path:
    """The path or, if that is taken, the first free one of "name 2", "name 3" and so on."""
    numbered = (path.with_stem(f"{path.stem} {number}") for number in itertools.count(2))
    return next(itertools.filterfalse(os.path.lexists, itertools.chain([path], numbered)))


def move(path: Path, folder: Path) -> Path:
    """Gives its new path. It takes no other file's place."""
    make_folder(folder)
    try:
        return path.rename(vacant(folder / path.name))
    except OSError as error:
        raise _refusal(f"Cannot move {path}", error) from error


def _refusal(what: str, error: OSError) -> InputError:
    if error.errno == errno.ENOSPC:
        return InputError(f"{what}: {error.strerror}. Make room on the disk.", reason="disk_full")
    return InputError(f"{what}: {error.strerror}. Choose another file or folder.", reason="unwritable")
