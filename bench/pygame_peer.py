"""Times pygame's masks on RGBA pixels, which it reads from standard input.

Usage: pygame_peer.py image WIDTH HEIGHT RUNS
  Prints the median milliseconds of CPU time to make the mask, and its count
  of solid pixels.
Usage: pygame_peer.py overlap WIDTH HEIGHT RUNS
  After the pixels come offsets, as pairs of 32-bit integers. Prints the median
  milliseconds to test the mask against itself at all of them, the count that
  overlap, and the milliseconds for as many calls that look at no pixel.
"""

import collections
import itertools
import os
import statistics
import struct
import sys
import time
import timeit
from collections.abc import Callable, Sequence


def median_ms(work: Callable[[], object], runs: int) -> float:
    seconds = timeit.repeat(work, timer=time.thread_time, number=1, repeat=runs)
    return statistics.median(seconds) * 1000


def main() -> None:
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    import pygame

    width, height, runs = map(int, sys.argv[2:])
    pixels = sys.stdin.buffer.read(4 * width * height)
    image = pygame.image.frombuffer(pixels, (width, height), "RGBA")
    mask = pygame.mask.from_surface(image)
    if sys.argv[1] == "image":
        ms = median_ms(lambda: pygame.mask.from_surface(image), runs)
        print(ms, mask.count(), 0)
        return

    def time_overlaps(places: Sequence[tuple[int, ...]]) -> float:
        # The loop runs in C, so no bytecode is timed.
        return median_ms(
            lambda: collections.deque(
                map(mask.overlap, itertools.repeat(mask), places), maxlen=0
            ),
            runs,
        )

    offsets = list(struct.iter_unpack("ii", sys.stdin.buffer.read()))
    hits = sum(mask.overlap(mask, place) is not None for place in offsets)
    far_away = [(x + 2 * width, y) for x, y in offsets]
    print(time_overlaps(offsets), hits, time_overlaps(far_away))


if __name__ == "__main__":
    main()
