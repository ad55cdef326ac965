"""The command line."""

import sys
from collections.abc import Sequence

from crowd.cli.arguments import parse
from crowd.errors import InputError
from crowd.scene import Scene

BAD_INPUT, INTERRUPTED = 2, 130


def main(scenes: Sequence[Scene], argv: Sequence[str] | None = None) -> int:
    """Carry out a command and give the exit status."""
    try:
        arguments = parse(scenes, sys.argv[1:] if argv is None else argv)
        return arguments.command(scenes, arguments) or 0
    except InputError as error:
        print(f"crowd: {error}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
