"""Times the Python package against C++ and against pygame. Usage: python_frames.py PATH_OF_carom_frames"""
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
import pygame

import carom
from carom.pygame import groupcollide, spritecollide

T = TypeVar("T")
DICE = np.random.default_rng(1)


def timed(work: Callable[[], T], clock: Callable[[], float] = time.perf_counter) -> tuple[float, T]:
    start = clock()
    answer = work()
    return (clock() - start) * 1000, answer


def require(holds: bool, what: str) -> None:
    if not holds:
        sys.exit(f"wrong answer: {what}")


def race_swarm(native_program: str, count: int = 100_000) -> None:
    positions = DICE.uniform(0, 16384, (count, 2)).astype(np.float32)
    velocities = DICE.uniform(-2, 2, (count, 2)).astype(np.float32)
    world = carom.World()
    ids = world.add_many(carom.Box(24, 24), positions)

    def frame() -> int:
        world.set_positions(ids, positions)
        world.detect(contacts=False, events=False)
        return len(world.pairs)

    ours, theirs = [], []
    with subprocess.Popen([native_program, "box", str(count)], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as native:
        assert native.stdin and native.stdout
        native.stdin.write(np.full(count, 24, np.float32).tobytes())
        for _ in range(200):
            positions += velocities
            native.stdin.write(positions.tobytes())
            native.stdin.flush()
            native_ms, native_pairs = native.stdout.readline().split()
            ms, pairs = timed(frame)
            require(pairs == int(native_pairs), "Python and C++ find as many pairs")
            ours.append(ms)
            theirs.append(float(native_ms))
    python, cpp = statistics.median(ours[5:]), statistics.median(theirs[5:])
    print(f"swarm: Python {python:.2f} ms, C++ {cpp:.2f} ms: {python / cpp:.2f} times as long")


class Disc(pygame.sprite.Sprite):
    def __init__(self, mask: pygame.mask.Mask) -> None:
        super().__init__()
        self.mask = mask
        self.rect = pygame.Rect(DICE.integers(0, 3664, 2).tolist(), (24, 24))


def race_groupcollide(count: int = 5000) -> None:
    image = pygame.Surface((24, 24), pygame.SRCALPHA)
    pygame.draw.circle(image, "white", (12, 12), 12)
    mask = pygame.mask.from_surface(image)
    sprites = [Disc(mask) for _ in range(count)]
    group = pygame.sprite.Group(sprites)
    test: Any = pygame.sprite.collide_mask

    def rects_first() -> dict[Any, list[Any]]:
        rects: list[Any] = [sprite.rect for sprite in sprites]
        return {a: [sprites[i] for i in rect.collidelistall(rects) if test(a, sprites[i])]
                for a, rect in zip(sprites, rects)}

    peers: dict[str, Callable[[], object]] = {
        "pygame's groupcollide": lambda: pygame.sprite.groupcollide(group, group, False, False, test),
        "collidelistall, then masks": rects_first,
    }
    for name, peer in peers.items():
        ours, theirs = [], []
        for _ in range(3):
            peer_ms, expected = timed(peer)
            theirs.append(peer_ms)
            for _ in range(5):
                ms, answer = timed(lambda: groupcollide(group, group, False, False, test))
                require(answer == expected, f"Carom agrees with {name}")
                ours.append(ms)
        carom_ms, peer_ms = statistics.median(ours), statistics.median(theirs)
        print(f"5,000 masked sprites: Carom {carom_ms:.1f} ms, {name} {peer_ms:.0f} ms: ratio {peer_ms / carom_ms:.0f}")


def race(name: str, ours: Callable[[], object], peer: str, theirs: Callable[[], object], count: int) -> None:
    rounds = [(timed(ours, time.thread_time), timed(theirs, time.thread_time)) for _ in range(9)]
    require(all(a[1] == b[1] for a, b in rounds), f"Carom agrees with {peer}")
    carom_us, peer_us = (statistics.median(ms for ms, _ in side) * 1000 / count for side in zip(*rounds))
    print(f"{name}: Carom {carom_us:.3f} us each, {peer} {peer_us:.3f}: ratio {peer_us / carom_us:.1f}")


def race_contact_loop() -> None:
    world = carom.World()
    world.add_many(carom.Circle(12), DICE.uniform(0, 2048, (5000, 2)))
    world.detect()

    def loop(contacts: Any) -> object:
        for contact in contacts:
            last = contact.a, contact.b, contact.depth, contact.normal[0], contact.normal[1]
        return last

    race("a loop over contacts", lambda: loop(world.contacts), "NumPy's records",
         lambda: loop(world.contacts.view(np.recarray)), len(world.contacts))


def race_spritecollide(count: int = 5000) -> None:
    image = pygame.Surface((24, 24), pygame.SRCALPHA)
    pygame.draw.circle(image, "white", (12, 12), 12)
    sprites: list[Any] = [Disc(pygame.mask.from_surface(image)) for _ in range(count)]
    group = pygame.sprite.Group(sprites)
    tests: dict[str, Any] = {"rects": None, "masks": pygame.sprite.collide_mask, "images": pygame.sprite.collide_mask}
    for name, test in tests.items():
        for sprite in sprites if name == "images" else ():
            sprite.image = image
            del sprite.mask
        race(f"spritecollide on {name}", lambda: [spritecollide(it, group, False, test) for it in sprites[:10]],
             "pygame", lambda: [pygame.sprite.spritecollide(it, group, False, test) for it in sprites[:10]], 10 * count)


if __name__ == "__main__":
    race_swarm(sys.argv[1])
    race_groupcollide()
    race_spritecollide()
    race_contact_loop()
