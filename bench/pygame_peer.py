"""Times pygame turning RGBA pixels, read from standard input, into a mask.

Usage: pygame_peer.py WIDTH HEIGHT RUNS
Prints the median milliseconds of CPU time and the count of solid pixels.
"""

import os
import statistics
import sys
import time
import timeit


def main() -> None:
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    import pygame

    width, height, runs = map(int, sys.argv[1:])
    pixels = sys.stdin.buffer.read()
    image = pygame.image.frombuffer(pixels, (width, height), "RGBA")
    seconds = timeit.repeat(
        lambda: pygame.mask.from_surface(image),
        timer=time.thread_time,
        number=1,
        repeat=runs,
    )
    solid_count = pygame.mask.from_surface(image).count()
    print(statistics.median(seconds) * 1000, solid_count)


if __name__ == "__main__":
    main()
