"""From the settings file's text to its keys, each written out as section.name."""

import difflib
import re
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from crowd.errors import InputError
from crowd.paths import ASSETS

TEMPLATE = ASSETS / "kiosk.toml"
LARGEST_FILE = 200_000  # bytes
DEEPEST = 8  # levels of tables


def text_of(path: Path) -> str:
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


def parse(path: Path) -> dict[str, Any]:
    text = text_of(path)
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


def plain(key: str) -> str:
    return unicodedata.normalize("NFKC", key).strip().lower().replace("-", "_")


def flat(table: Mapping[str, Any], above: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict) and above.count(".") < DEEPEST:
            yield from flat(value, f"{above}{plain(key)}.")
        else:
            yield above + plain(key), value


def field_of(key: str) -> str:
    return key.rpartition(".")[2]


def home_of(key: str, known: Mapping[str, Any], labels: bool = False) -> str | None:
    """The known key of which this one is a stray, in the wrong section."""
    if labels and key.count(".") > 2:
        return None
    return next((other for other in known if field_of(other) == field_of(key)), None)


def unknown(key: str, known: Mapping[str, Any]) -> str:
    if home := home_of(key, known):
        section = home.rpartition(".")[0]
        place = f"under [{section}]" if section else "above the first [section]"
        return f"{key} is in the wrong place. Move {field_of(key)} {place}."
    close = difflib.get_close_matches(key, known, n=1) or [k for k in known if k.startswith(f"{key}.")]
    fix = f"Did you mean {close[0]}?" if close else f"Choose from: {', '.join(known)}."
    return f"There is no key {key[:80]}. {fix}"
