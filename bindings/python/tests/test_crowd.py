import numpy as np
import pytest

import carom


def test_a_crowd_lands_rides_its_floor_and_is_parted():
    world = carom.World()
    floor = world.add(carom.Box(100, 2), (0, 2))
    positions, ball = np.array([[0.0, -1], [1, -1]]), carom.Circle(1)
    moves = world.move_crowd(positions, (0, 3), shapes=ball)
    assert moves.on_floor.all() and (moves.floor.body == floor).all()
    world.set_position(floor, (5, 2))
    world.move_crowd(positions, (0, 3), shapes=ball, moves=moves[::-1])
    assert world.part_crowd(positions, shapes=ball) == 0
    assert positions == pytest.approx(np.array([[4.5, 0], [6.5, 0]]), abs=1e-3)
    with pytest.raises(carom.InvalidArgumentError, match="moves"):
        world.move_crowd(positions, (0, 3), shapes=ball, moves=moves[:1])
    with pytest.raises(TypeError, match="array of floats"):
        world.part_crowd(np.zeros((2, 2), int), shapes=ball)


def test_bodies_in_3d_pass_through_each_other_and_are_then_parted():
    world = carom.World3()
    positions, by = np.array([[-3, 0, 0], [3, 0, 0]], np.float32), [[2.5, 0, 0], [-2.5, 0, 0]]
    bodies = world.add_many(carom.Sphere(1), positions)
    assert world.move_crowd(positions, by, bodies=bodies).position[0, 0] == -0.5
    world.part_crowd(positions, by, bodies=bodies)
    assert positions[1, 0] == pytest.approx(1, abs=1e-3)


def test_a_crowd_lists_all_that_each_enters():
    world = carom.World()
    coins = [world.add(carom.Circle(1), (x, 9), sensor=True) for x in (20, 40, 60)]
    positions, entered = np.array([[0.0, 0], [0, 9]]), []
    world.move_crowd(positions, (100, 0), shapes=carom.Circle(1), entered=entered)
    assert [(member, overlap.body) for member, overlap in entered] == [(1, coin) for coin in coins]
    assert positions.tolist() == [[100, 0], [100, 9]]
