"""The kiosk's one settings file. assets/kiosk.toml explains its keys and holds their defaults."""

import logging
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import tomlkit

from crowd.arcade.kiosk.keys import field_of, flat, home_of, unknown
from crowd.arcade.kiosk.values import checked_label, checks_for
from crowd.errors import InputError
from crowd.files.toml import parse, plain, text_of
from crowd.files.writing import make_folder, replacing
from crowd.paths import ASSETS, USER

TEMPLATE = ASSETS / "kiosk.toml"
VERSION = 1
MOST_MISTAKES = 10  # that are listed

log = logging.getLogger(__name__)


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Each field but `path` has the name of its key."""

    path: Path
    version: int
    scenes: tuple[str, ...]
    challenges: tuple[str, ...] | None  # None for all, in the order that their files give
    places: tuple[Path, ...]
    languages: tuple[str, ...]
    code: str
    display: int
    theme: str
    reduced_motion: bool
    mouse_pointer: bool
    idle: float
    warning: float
    watching: float
    tour: float
    volume: float
    initials: bool
    name: str
    logo: Path | None
    labels: Mapping[str, Mapping[str, str]]  # by language and key


def new_code() -> str:
    return f"{secrets.randbelow(10**6):06}"


def usual_file() -> tuple[Path, bool]:
    """The user's own file, and whether it is new: the first start makes it, with a staff code of its own."""
    path = USER.user_config_path / "kiosk.toml"
    try:
        if new := not path.exists():
            make_folder(path.parent)
            with replacing(path) as file:
                file.write(TEMPLATE.read_bytes().replace(b'code = ""', f'code = "{new_code()}"'.encode()))
    except (OSError, InputError) as error:
        log.warning("Using the default settings, since %s cannot be made: %s", path, error)
        return TEMPLATE, False
    return path, new


def read(path: Path, scenes: Sequence[str]) -> Settings:
    """Raises an InputError that lists the mistakes, each with its key and its fix."""
    defaults = dict(flat(parse(TEMPLATE)))
    checks = {"version": lambda *_: VERSION, **checks_for(path, scenes)}
    values = {key: checks[field_of(key)](key, value) for key, value in defaults.items()}
    labels: dict[str, dict[str, str]] = {}
    given = list(flat(parse(path)))
    if (version := dict(given).get("version", VERSION)) not in (VERSION, str(VERSION)):
        raise InputError(
            f"{path} has version = {version}, and this Crowd Lab reads version {VERSION}. "
            f"Update Crowd Lab, or start again from a copy of {TEMPLATE}."
        )
    mistakes: list[str] = []
    seen: set[str] = set()
    for key, value in given:
        try:
            if key in seen:
                raise InputError(f"{key} is given twice. Remove one.")
            seen.add(key)
            if key in defaults:
                values[key] = checks[field_of(key)](key, value)
            elif key.startswith("labels.") and not home_of(key, defaults, labels=True):
                lang, label, text = checked_label(key, value)
                labels.setdefault(lang, {})[label] = text
            else:
                raise InputError(unknown(key, defaults))
        except InputError as error:
            mistakes.append(f"\n  {error}")
        if len(mistakes) == MOST_MISTAKES:
            break
    if mistakes:
        raise InputError(f"Please mend {path}:{''.join(mistakes)}")
    return Settings(path=path, labels=labels, **{field_of(key): value for key, value in values.items()})


def store(path: Path, field: str, value: object) -> None:
    """Change one value in the file, and keep its comments and all else as they are."""
    if path == TEMPLATE:
        raise InputError(f"Cannot write {USER.user_config_path}. Make room, or name a file with --settings.")
    section = next(key for key, _ in flat(parse(TEMPLATE)) if field_of(key) == field).partition(".")[0]
    parse(path)
    document = tomlkit.parse(text_of(path))

    def spelling(name: str, table: Mapping[str, Any]) -> str:
        return next((key for key in table if plain(key) == name), name)

    table = document.setdefault(spelling(section, document), {})
    if not isinstance(table, dict):
        raise InputError(f"{section} in {path} is not a section. Write it as [{section}].")
    table[spelling(field, table)] = value
    with replacing(path) as file:
        file.write(document.as_string().encode())
