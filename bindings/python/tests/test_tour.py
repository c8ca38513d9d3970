"""The tour of tests/core/tour_test.cpp."""
import struct

import numpy as np
import pytest

import carom
from carom import Box, Circle


class Tour:
    def __init__(self, isa):
        self.isa, self.dice, self.hash = isa, 1, 0
        world = carom.World(isa=isa)
        ids = self.populate(world)
        snapshot = world.save()
        for _ in range(3):
            world.set_positions(ids, [self.spot(256) for _ in ids])
            self.detect(world)
        world.restore(snapshot)
        self.detect(world)
        self.query(world)
        self.bounce_balls()
        self.visit_3d()

    def roll(self, sides):
        self.dice = (self.dice * 1664525 + 1013904223) % 2**32
        return (self.dice >> 8) % sides

    def spot(self, reach, axes=2):
        return [self.roll(4 * reach) / 4 for _ in range(axes)]

    def note(self, *numbers):
        for number in numbers:
            self.hash = (self.hash ^ struct.unpack("I", struct.pack("f", float(number)))[0]) * 16777619 % 2**32
            self.hash ^= self.hash >> 15

    def populate(self, world):
        shapes = [Circle(6), Box(10, 6), carom.Capsule((-4, 0), (4, 1), 3),
                  carom.Polygon([(-8, -8), (8, -8), (8, 0), (0, 0), (0, 8), (-8, 8)]),
                  carom.Mask([[self.roll(5) > 0 for _ in range(16)] for _ in range(16)]),
                  carom.Compound([carom.Part(Circle(6), (5, 0)), carom.Part(Box(10, 6), (-5, 0))])]
        level = carom.TileMap([carom.TileLayer(carom.Grid.of_cells(16, 16))],
                              [carom.Tile(), carom.Tile(Circle(6), (8, 8))])
        level.set_tiles(0, (0, 0), [[max(self.roll(16), 13) - 13 for _ in range(16)] for _ in range(16)])
        world.add(level, is_static=True)
        return [world.add(shapes[i % 6], self.spot(256), angle=0 if i % 5 else self.spot(6, 1)[0]) for i in range(90)]

    def detect(self, world):
        world.detect()
        for c in world.contacts:
            self.note(carom.index_of(c.a), carom.index_of(c.b), *c.normal, c.depth, *c.point, c.part_b, c.tile.tile)
        self.note(len(world.begin_events), len(world.end_events))

    def query(self, world):
        for _ in range(30):
            if hit := world.cast_ray(self.spot(256), self.spot(256)):
                self.note(carom.index_of(hit.body), hit.fraction, *hit.normal)
            move = world.move_and_slide((Box(10, 6), self.spot(256)), self.spot(32))
            self.note(*move.position, move.on_floor)

    def bounce_balls(self):
        simulation = carom.BallSimulation(bounds=((0, 0), (96, 96)), gravity=(0, 8), isa=self.isa)
        for _ in range(30):
            simulation.add(self.spot(96), self.spot(16), radius=3)
        for _ in range(20):
            simulation.step(0.25)
            self.note(len(simulation.hits))
        self.note(*np.column_stack([simulation.balls.position[:, 0], simulation.balls.velocity[:, 1]]).flat)

    def visit_3d(self):
        mesh = carom.Mesh([(0, 0, 0), (9, 0, 0), (0, 9, 0), (0, 0, 9)], [(0, 2, 1), (0, 1, 3), (0, 3, 2), (1, 2, 3)])
        shapes = [carom.Sphere(3), carom.Box3(6, 4, 2), carom.Capsule3((-3, 0, 0), (3, 0, 0), 2), mesh]
        world = carom.World3(isa=self.isa)
        for i in range(40):
            world.add(shapes[i % 4], self.spot(24, 3), rotation=(*self.spot(1, 3), 1))
        world.detect()
        for c in world.contacts:
            self.note(carom.index_of(c.a), carom.index_of(c.b), c.normal[2], c.depth, c.point[0], c.triangle)
        for hit in world.cast_rays([(self.spot(24, 3), self.spot(24, 3)) for _ in range(30)]):
            if hit.body:
                self.note(carom.index_of(hit.body), hit.fraction, hit.normal[1], hit.triangle)


@pytest.mark.parametrize("isa", carom.supported_isas())
def test_gives_the_pinned_hash(isa, project):
    assert Tour(isa).hash == int((project / "tests/pinned_tour.txt").read_text())
