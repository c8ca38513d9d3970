"""Usage: host.py [FRAMES]. Lockstep with rollback, between this program and guest.js, which it starts.

The host plays alone for a while, and then sends the world as bytes. From then on the two send each other only their
inputs and checksums. All of the game's state is in the world, so a snapshot is the whole of a saved frame.
"""
from __future__ import annotations

import random
import socket
import struct
import subprocess
import sys
from pathlib import Path

import carom

JOIN_FRAME = 300
# Each side holds the other's messages back for so many frames, as a slow network would, and guesses meanwhile.
LAG = 4
WELCOME, MESSAGE = struct.Struct("<III"), struct.Struct("<BQ")

# From here to step(), guest.js has the same.
WALLS = carom.Chain([(-320, -200), (320, -200), (320, 128), (-320, 128), (-320, -200)])
LEFT, RIGHT, UP, FIRE, DIRT = 1, 2, 4, 8, 16
AIMS = [(9, 3), (6, 7), (1, 11), (-5, 8), (-9, 2), (-7, -5), (0, -10), (8, -4)]
SHELL = carom.Filter(category=2, collides_with=1)


def step(world: carom.World, inputs: tuple[int, int]) -> None:
    ground, bricks, _, first, second, *shells = world.ids
    for shell in shells:
        body = world.body(shell)
        (x, y), (dx, dy) = body.position, AIMS[body.user_data >> 5]
        world.set_position(shell, (x + dx, y + dy))
    for player, keys in zip((first, second), inputs):
        by = (2.5 * (bool(keys & RIGHT) - bool(keys & LEFT)), -3 if keys & UP else 4)
        position = world.move_and_slide(player, by).position
        world.set_position(player, position)
        if keys & FIRE:
            world.add(carom.Circle(1), position, filter=SHELL, bullet=True, stop_at_solid=True, user_data=keys)
    world.detect()
    for event in world.begin_events:
        if not event.user_data_b or event.b not in world:
            continue
        place = world.body(event.b).position
        if event.a == ground and int(event.user_data_b) & DIRT:
            world.draw_pixels(ground, carom.Circle(9), place)
        elif event.a == ground:
            world.erase_pixels(ground, carom.Circle(9), place)
        elif event.a == bricks:
            column, row = event.tile.cell
            world.set_tile(bricks, 0, (column, row), 0)
        world.remove(event.b)


def new_game() -> carom.World:
    world = carom.World()
    ground = carom.Mask.filled(640, 128)
    bricks = carom.TileMap([carom.TileLayer(carom.Grid((8, 0), (0, 8)))], [carom.Tile()])
    bricks.set_tiles(0, (-30, -14), [[1] * 60] * 4)
    world.add(ground, (0, 64), is_static=True)
    world.add(bricks, is_static=True)
    world.add(WALLS, is_static=True)
    for x in (-100, 100):
        world.add(carom.Box(8, 14), (x, -20), filter=carom.Filter(category=4, collides_with=5))
    return world


class Player:
    """Holds its keys for a few frames at a time."""

    def __init__(self) -> None:
        self.dice, self.held = random.Random(1), 0

    def keys(self) -> int:
        if self.dice.randrange(12) == 0:
            self.held = self.dice.randrange(256) & ~FIRE
        return self.held | FIRE * (self.dice.randrange(16) == 0)


def play(world: carom.World, player: Player, link: socket.socket, frames: int) -> int:
    """Counts frames from the join, and returns the number of rollbacks."""
    incoming = link.makefile("rb")
    ours: list[int] = []
    theirs: list[int] = []
    # Of the start of each frame, and the guest's keys with which it was last played. Snapshots go round a ring.
    snapshots: dict[int, carom.Snapshot] = {}
    checksums: dict[int, int] = {}
    played_with: dict[int, int] = {}
    rollbacks = 0

    def advance(frame: int) -> None:
        snapshots[frame % LAG], checksums[frame] = world.save(), world.checksum()
        played_with[frame] = theirs[min(frame, len(theirs) - 1)] if theirs else 0
        step(world, (ours[frame], played_with[frame]))

    def receive() -> int:
        message = incoming.read(MESSAGE.size)
        if len(message) < MESSAGE.size:
            sys.exit("the guest has gone")
        keys, checksum = MESSAGE.unpack(message)
        settled = len(theirs) - LAG
        if settled >= 0 and checksum != checksums[settled]:
            sys.exit(f"the worlds differ at frame {settled}")
        theirs.append(keys)
        return len(theirs) - 1

    for now in range(frames + LAG):
        if now >= LAG:
            late = receive()
            if theirs[late] != played_with[late]:
                rollbacks += 1
                world.restore(snapshots[late % LAG])
                for frame in range(late, now):
                    advance(frame)
        ours.append(player.keys())
        link.sendall(MESSAGE.pack(ours[now], checksums[now - LAG] if now >= LAG else 0))
        advance(now)
    for _ in range(LAG):
        receive()
    return rollbacks


def solid_pixels(world: carom.World) -> int:
    ground = world.body(world.ids[0]).shape
    assert isinstance(ground, carom.Mask)
    return ground.solid_count


def main(frames: int) -> None:
    world, player = new_game(), Player()
    at_first = solid_pixels(world)
    for _ in range(JOIN_FRAME):
        step(world, (player.keys(), 0))
    at_join, welcome = solid_pixels(world), world.save().to_bytes(known=[WALLS])

    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(60)
        with subprocess.Popen(["node", Path(__file__).with_name("guest.js"), str(server.getsockname()[1])]) as guest:
            with server.accept()[0] as link:
                link.settimeout(60)
                link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                link.sendall(WELCOME.pack(frames, LAG, len(welcome)) + welcome)
                try:
                    rollbacks = play(world, player, link, frames)
                finally:
                    link.shutdown(socket.SHUT_WR)
    if guest.returncode != 0:
        sys.exit("the guest failed")
    print(f"host (Python): the guest joined at frame {JOIN_FRAME} from {len(welcome)} bytes. The checksums agreed for "
          f"{frames} frames, with {rollbacks} rollbacks here.\nThe ground had {at_first} pixels at first, {at_join} at "
          f"the join and {solid_pixels(world)} at the end.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 10_000)
