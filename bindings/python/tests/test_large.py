import json

import numpy as np
import pytest

import carom
from carom import io


def test_a_shift_keeps_touches_and_footings():
    world = carom.World()
    lift, hero = world.add(carom.Box(10, 2), (1000, 2)), world.add(carom.Box(2, 2), (1000, 0), filter=(2, 1))
    world.detect()
    assert [(it.a, it.b, it.category_a) for it in world.begin_events_between(2, 1)] == [(hero, lift, 2)]
    stood = world.move_and_slide(hero, (0, 1))
    world.shift_origin((1000, 0))
    world.detect()
    assert world.origin == (1000, 0, 0) and world.end_events_between(2, 1) == []
    assert [it.normal for it in world.contacts_between(2, 1)] == [(0, 1)]
    world.set_position(lift, (3, 2))
    assert world.move_and_slide(hero, (0, 0), footing=stood.footing).position[0] == 3

    solid, balls = carom.World3(), carom.BallSimulation()
    rock, ball = solid.add(carom.Sphere(1), (1, 2, 3)), balls.add((1, 2))
    solid.shift_origin((1, 1, 1))
    balls.shift_origin((1, 1))
    assert solid.body(rock).position == (0, 1, 2) and balls.ball(ball).position == (0, 1)


def test_vectors():
    assert carom.dot((4097, 4099), (4099, -4095)) == carom.cross((4097, 4099), (4095, 4099)) == 8198
    assert carom.cross((1, 2, 3), np.array([4, 5, 6])) == (-3, 6, -3) and carom.length((2, 3, 6)) == 7
    assert carom.normalise((3, 4)) == (np.float32(0.6), np.float32(0.8)) and carom.normalise((0, 0, 0)) == (0, 0, 0)
    with pytest.raises(TypeError):
        carom.dot((1, 2), (1, 2, 3))


def test_a_world_of_maps_from_a_reader():
    files = {"all.world": json.dumps({"patterns": [{"regexp": r"(\d)_(\d)", "multiplierX": 8, "multiplierY": 8}]}),
             "2_0.tmx": b"<map tilewidth='8' tileheight='8'><objectgroup><object name='box' width='4' height='2'/>"
                        b"</objectgroup></map>"}
    io.set_file_reader(files.__getitem__, lambda folder: (f"{x}_0.tmx" for x in (1, 2, 3)))
    try:
        with pytest.raises(OSError, match="1_0.tmx.*3_0.tmx"):
            io.load_map("all.world")
        level = io.list_levels("all.world")[1]
        assert level.position == (16, 0) and level.neighbours == ["1_0.tmx", "3_0.tmx"]
        box = io.load_map("all.world", level=level.name).find_object("box")
        assert (box.shape, box.centre) == (carom.Box(4, 2), (2, 1))
        carom.World().add(box.shape, box.centre, angle=box.angle)
        for broken, words in ((lambda path: 1 / 0, "ZeroDivisionError"), (lambda path: 5, "TypeError")):
            io.set_file_reader(broken)
            with pytest.raises(OSError, match=words):
                io.load_map("all.world")
    finally:
        io.set_file_reader(None)
