"""The kiosk's one settings file. assets/kiosk.toml explains its keys and holds their defaults."""

import difflib
import logging
import re
import secrets
import tomllib
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import tomlkit

from crowd.arcade.arcade import challenge_names
from crowd.arcade.kiosk.venue import read_logo
from crowd.errors import InputError
from crowd.files.writing import replacing
from crowd.paths import ASSETS, LANGUAGES, USER
from crowd.settings import Number, pick
from crowd.ui.fonts import family_of
from crowd.ui.text import catalogue, placeholders
from crowd.ui.theme import THEMES

TEMPLATE = ASSETS / "kiosk.toml"
VERSION = 1
LARGEST_FILE = 200_000  # bytes
DEEPEST = 8  # levels of tables
LONGEST_NAME, LONGEST_LABEL = 80, 1500  # characters
LONGEST_CODE = 12
MOST_MISTAKES = 10  # that are listed

log = logging.getLogger(__name__)


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Each field but `path` has the name of its key."""

    path: Path
    version: int
    scenes: tuple[str, ...]
    challenges: tuple[str, ...]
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


def usual_file() -> Path:
    """The user's own file. The first start makes it, with a staff code of its own."""
    path = USER.user_config_path / "kiosk.toml"
    try:
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as file:
                file.write(TEMPLATE.read_bytes().replace(b'code = ""', f'code = "{new_code()}"'.encode()))
    except (OSError, InputError) as error:
        log.warning("Using the default settings, since %s cannot be made: %s", path, error)
        return TEMPLATE
    return path


def read(path: Path, scenes: Sequence[str]) -> Settings:
    """Raises an InputError that lists the mistakes, each with its key and its fix."""
    defaults = dict(_flat(_parse(TEMPLATE)))
    checks = _checks(path, scenes)
    values = {key: checks[_field(key)](key, value) for key, value in defaults.items()}
    labels: dict[str, dict[str, str]] = {}
    given = list(_flat(_parse(path)))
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
                values[key] = checks[_field(key)](key, value)
            elif key.startswith("labels.") and not _home(key, defaults, labels=True):
                lang, label, text = _label(key, value)
                labels.setdefault(lang, {})[label] = text
            else:
                raise InputError(_unknown(key, defaults))
        except InputError as error:
            mistakes.append(f"\n  {error}")
        if len(mistakes) == MOST_MISTAKES:
            break
    if mistakes:
        raise InputError(f"Please mend {path}:{''.join(mistakes)}")
    return Settings(path=path, labels=labels, **{_field(key): value for key, value in values.items()})


def store(path: Path, field: str, value: object) -> None:
    """Change one value in the file, and keep its comments and all else as they are."""
    if path == TEMPLATE:
        raise InputError(f"Cannot write {USER.user_config_path}. Make room, or name a file with --settings.")
    section = next(key for key, _ in _flat(_parse(TEMPLATE)) if _field(key) == field).partition(".")[0]
    _parse(path)
    document = tomlkit.parse(_text_of(path))

    def spelling(name: str, table: Mapping[str, Any]) -> str:
        return next((key for key in table if _plain(key) == name), name)

    table = document.setdefault(spelling(section, document), {})
    if not isinstance(table, dict):
        raise InputError(f"{section} in {path} is not a section. Write it as [{section}].")
    table[spelling(field, table)] = value
    with replacing(path) as file:
        file.write(document.as_string().encode())


# From the file to keys


def _text_of(path: Path) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
        if len(content) > LARGEST_FILE:
            raise InputError(f"{path} is larger than {LARGEST_FILE // 1000} kB. Is it the settings file?")
        return re.sub(r"\r(?!\n)", "\n", content.decode("utf-8-sig")).replace("\xa0", " ")
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Start from a copy of {TEMPLATE}.") from None
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text. Save it again with the encoding UTF-8.") from None


def _parse(path: Path) -> dict[str, Any]:
    text = _text_of(path)
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise InputError(f"{path} nests too deeply. Start again from a copy of {TEMPLATE}.") from None
    except ValueError as error:
        at = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(at[1]) - 1] if at else text.strip().rpartition("\n")[2]
        raise InputError(
            f"Please mend {path}:\n  {line.strip()[:100]}\n  {error}. Write each key once, as key = value, "
            "with text in straight \"quotes\" (a Windows path in 'single' ones), true and false in lower "
            "case, and numbers like 1.5 with no unit."
        ) from None


def _plain(key: str) -> str:
    return unicodedata.normalize("NFKC", key).strip().lower().replace("-", "_")


def _flat(table: Mapping[str, Any], above: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict) and above.count(".") < DEEPEST:
            yield from _flat(value, f"{above}{_plain(key)}.")
        else:
            yield above + _plain(key), value


def _field(key: str) -> str:
    return key.rpartition(".")[2]


def _home(key: str, known: Mapping[str, Any], labels: bool = False) -> str | None:
    """The known key of which this one is a stray, in the wrong section."""
    if labels and key.count(".") > 2:
        return None
    return next((other for other in known if _field(other) == _field(key)), None)


def _unknown(key: str, known: Mapping[str, Any]) -> str:
    if home := _home(key, known):
        section = home.rpartition(".")[0]
        place = f"under [{section}]" if section else "above the first [section]"
        return f"{key} is in the wrong place. Move {_field(key)} {place}."
    close = difflib.get_close_matches(key, known, n=1) or [k for k in known if k.startswith(f"{key}.")]
    fix = f"Did you mean {close[0]}?" if close else f"Choose from: {', '.join(known)}."
    return f"There is no key {key[:80]}. {fix}"


# Values


def _checks(path: Path, scenes: Sequence[str]) -> dict[str, Callable[[str, Any], Any]]:
    return {
        "version": lambda *_: VERSION,
        "scenes": partial(_names, scenes, "scene"),
        "challenges": partial(_names, challenge_names(), "challenge"),
        "languages": partial(_names, LANGUAGES, "language"),
        "code": _code,
        "display": partial(_number, (1, 16), "", whole=True),
        "theme": partial(_name, THEMES, "theme"),
        "reduced_motion": _switch,
        "mouse_pointer": _switch,
        "idle": partial(_number, (1, 86400), "s"),
        "warning": partial(_number, (0, 600), "s"),
        "watching": partial(_number, (0, 3600), "s"),
        "tour": partial(_number, (2, 3600), "s"),
        "volume": partial(_number, (0, 100), "", whole=True),
        "initials": _switch,
        "name": partial(_text, LONGEST_NAME),
        "logo": partial(_logo, path.parent),
    }


def _number(limits: tuple[float, float], unit: str, key: str, value: Any, whole: bool = False) -> Any:
    number = Number(
        name=key, about="", unit=unit, default=0, slider=limits, step=1, limits=limits, whole=whole
    )
    return number.check(value)


def _switch(key: str, value: Any) -> bool:
    if (word := _plain(str(value))) not in ("true", "false"):
        raise InputError(f"{key} = {value!r} is neither on nor off. Write true or false.")
    return word == "true"


def _name(known: Sequence[str], kind: str, key: str, value: Any) -> str:
    by_spelling = {_plain(name): name for name in known}
    try:
        return by_spelling[pick(str(value), by_spelling, kind)]
    except InputError as error:
        raise InputError(f"{key}: {error}") from None


def _names(known: Sequence[str], kind: str, key: str, value: Any) -> tuple[str, ...]:
    given = value if isinstance(value, list) else [value]
    if [_plain(str(name)) for name in given] == ["all"]:
        return tuple(known)
    if not given and kind != "challenge":
        raise InputError(f"{key} is empty. List at least one of: {', '.join(known)}.")
    return tuple(dict.fromkeys(_name(known, kind, key, name) for name in given))


def _code(key: str, value: Any) -> str:
    if not re.fullmatch(rf"([0-9]{{4,{LONGEST_CODE}}})?", code := _plain(str(value))):
        raise InputError(f"{key} is not 4 to {LONGEST_CODE} digits. Choose some, and put them in quotes.")
    return code


def _text(longest: int, key: str, value: Any) -> str:
    if not isinstance(value, str):
        raise InputError(f"{key} = {value} is not text. Put it in quotes.")
    text = value.replace("\r\n", "\n").replace("\t", " ").strip()
    if len(text) > longest:
        raise InputError(f"{key} has {len(text)} characters. Shorten it to {longest}.")
    for character in sorted(set(text) - {"\n"}):
        if character < " " or not family_of(character, "en"):
            raise InputError(f"{key} has the character {character!r}, which the fonts lack. Leave it out.")
    return text


def _logo(folder: Path, key: str, value: Any) -> Path | None:
    if not (name := str(value).strip()):
        return None
    try:
        read_logo(folder / name)
    except InputError as error:
        raise InputError(f"{key}: {error}") from None
    return folder / name


def _label(key: str, value: Any) -> tuple[str, str, str]:
    lang, _, label = key.removeprefix("labels.").partition(".")
    if lang not in LANGUAGES:
        raise InputError(f"{key} has no language. Put it under [labels.en], [labels.ja] or [labels.zh].")
    texts = catalogue(lang)
    by_spelling = {_plain(name): name for name in texts}
    if label not in by_spelling:
        showing = [name for name, text in texts.items() if _plain(text) == label]
        close = showing or difflib.get_close_matches(label, texts, n=1)
        fix = f'Did you mean "{close[0]}"?' if close else f"The keys are in {ASSETS / 'text'}."
        raise InputError(f"{key[:80]} replaces no text. {fix}")
    label, text = by_spelling[label], _text(LONGEST_LABEL, key, value)
    allowed = placeholders(texts[label])
    if strange := placeholders(text) - allowed:
        fix = "Use " + ", ".join(f"%{{{name}}}" for name in sorted(allowed)) if allowed else "Leave it out"
        raise InputError(f"{key} has %{{{min(strange)}}}, which that text cannot fill in. {fix}.")
    return lang, label, text
