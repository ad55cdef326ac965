"""TOML files that people write by hand: the kiosk's settings, and challenges."""

import re
import tomllib
import unicodedata
from pathlib import Path
from typing import Any

from crowd.errors import InputError

LARGEST_FILE = 200_000  # bytes


def text_of(path: Path) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
        if len(content) > LARGEST_FILE:
            raise InputError(f"{path} is larger than {LARGEST_FILE // 1000} kB. Is it the right file?")
        return re.sub(r"\r(?!\n)", "\n", content.decode("utf-8-sig")).replace("\xa0", " ")
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the name and the folder.") from None
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text. Save it again with the encoding UTF-8.") from None


def parse(path: Path) -> dict[str, Any]:
    text = text_of(path)
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise InputError(f"{path} nests too deeply. Take out its spare brackets.") from None
    except ValueError as error:
        at = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(at[1]) - 1] if at else text.strip().rpartition("\n")[2]
        raise InputError(
            f"Please mend {path}:\n  {line.strip()[:100]}\n  {error}. Write each key once, as key = value, "
            "with text in straight \"quotes\" (a Windows path in 'single' ones), true and false in lower "
            "case, and numbers like 1.5 with no unit."
        ) from None


def plain(name: str) -> str:
    """A key or keyword, however it was typed."""
    return unicodedata.normalize("NFKC", name).strip().lower().replace("-", "_")
