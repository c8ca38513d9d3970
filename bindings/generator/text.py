"""Names in each case convention, and the layout of generated text."""
from __future__ import annotations

import re
import textwrap
from collections.abc import Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
NOTICE = "Generated from include/carom/c by ./dev generate. Do not edit."
WIDTH = 120


class Fault(Exception):
    """Something in the headers or the hand-written code that the generator refuses."""


def bare(name: str) -> str:
    return name.removeprefix("carom_")


def pascal(name: str) -> str:
    return "".join(word.capitalize() for word in name.split("_"))


def camel(name: str) -> str:
    return re.sub(r"_([a-z])", lambda match: match[1].upper(), name)


def joined(items: Iterable[str]) -> str:
    return ", ".join(item for item in items if item)


def hand_written(folder: str, *patterns: str) -> dict[Path, str]:
    files = sorted(file for pattern in patterns for file in (ROOT / folder).glob(pattern))
    texts = {file: file.read_text("utf-8") for file in files}
    return {file: text for file, text in texts.items() if NOTICE not in text[:200]}


def paragraph(text: str, indent: str, first: str, rest: str, last: str) -> list[str]:
    """A comment or a docstring, or nothing if there is no text."""
    if not text:
        return []
    lines = textwrap.wrap(first + text, WIDTH - len(last), initial_indent=indent, subsequent_indent=indent + rest)
    return [*lines[:-1], lines[-1] + last]


def wrapped(line: str, aligned: bool = False) -> list[str]:
    """Breaks a long line after commas, within as few brackets as it can. `aligned` is Python's style of indent."""
    margin = len(line) - len(line.lstrip()) + 4
    lines: list[str] = []
    opened: list[int] = []
    while len(line) > WIDTH:
        stack, breaks = list(opened), []
        for at, character in enumerate(line[:WIDTH]):
            if character in "([{":
                stack.append(at + 1)
            elif character in ")]}" and stack:
                stack.pop()
            elif line[at:at + 2] == ", " and line[:at].count('"') % 2 == 0:
                breaks.append((at > WIDTH // 2, -len(stack), at, list(stack)))
        if not breaks:
            break
        *_, at, opened = max(breaks)
        lines.append(line[:at + 1])
        line = " " * (opened[-1] if aligned else margin) + line[at + 2:]
    return [*lines, line]


def source(comment: str, lines: Iterable[str]) -> str:
    """A whole file, whose comments begin with `comment`."""
    body = [part for line in "\n".join(lines).split("\n") for part in wrapped(line, comment == "#")]
    return "\n".join([f"{comment} {NOTICE}", *body]).rstrip() + "\n"


def cpp_source(lines: Iterable[str]) -> str:
    return source("//", ["// clang-format off", *lines])
