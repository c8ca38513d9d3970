"""Counts the instructions that an AArch64 build runs, with NEON and without.

qemu logs each block of code when it translates it and whenever it runs it.
The program calls two empty functions around each piece of work to count.
"""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

HEADING = """\
# Instructions on AArch64

`./dev bench neon`

Counted under qemu, in a release build. No ARM hardware was timed.

| Row | For each | Scalar | NEON | Times fewer |
| --- | --- | ---: | ---: | ---: |
"""


class Count(NamedTuple):
    unit: str
    instructions: float
    digest: str


def counts_between_marks(log: Iterable[bytes]) -> list[int]:
    lengths: dict[bytes, int] = {}
    translated = total = 0
    totals = []
    for line in log:
        if line.startswith(b"0x"):
            translated += 1
        elif line.startswith(b"Trace"):
            # The third word names the block, which runs once it is translated.
            block = line.split(None, 3)[2]
            if translated:
                lengths[block], translated = translated, 0
            total += lengths[block]
            if line.endswith(b" start_counting\n"):
                total = 0
            elif line.endswith(b" stop_counting\n"):
                totals.append(total)
    return totals


def run(program: str) -> dict[str, dict[str, Count]]:
    """Returns the counts by row, and then by instruction set."""
    command = ["qemu-aarch64", "-d", "in_asm,exec,nochain", program]
    with tempfile.TemporaryFile("w+") as out:
        qemu = subprocess.Popen(command, stdout=out, stderr=subprocess.PIPE)
        totals = counts_between_marks(qemu.stderr or [])
        if qemu.wait() != 0:
            sys.exit(f"bench: failed: qemu-aarch64 {program}")
        out.seek(0)
        lines = out.read().splitlines()
    if len(lines) != len(totals):
        sys.exit("bench: failed: qemu's log lacks the program's marks")
    rows: dict[str, dict[str, Count]] = {}
    for line, total in zip(lines, totals):
        row, unit, units, isa, digest = line.split("\t")
        rows.setdefault(row, {})[isa] = Count(unit, total / int(units), digest)
    return rows


def table_line(row: str, scalar: Count, neon: Count) -> str:
    if scalar.digest != neon.digest:
        sys.exit(f"bench: failed: NEON and scalar answers differ in {row}")
    digits = 0 if neon.instructions >= 100 else 2
    return (
        f"| `{row}` | {neon.unit} | {scalar.instructions:.{digits}f} "
        f"| {neon.instructions:.{digits}f} "
        f"| {scalar.instructions / neon.instructions:.2f} |\n"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("--out", type=Path, required=True, metavar="FOLDER")
    arguments = parser.parse_args()
    table = HEADING + "".join(
        table_line(row, counts["scalar"], counts["neon"])
        for row, counts in run(arguments.program).items()
    )
    print(table)
    path = arguments.out / "neon.md"
    try:
        arguments.out.mkdir(parents=True, exist_ok=True)
        path.write_text(table, encoding="utf-8")
    except OSError as error:
        sys.exit(f"bench: failed: writing {path}: {error.strerror}")
    print("wrote", path)


if __name__ == "__main__":
    main()
