import math

import pytest

import carom


def test_a_sword_stops_at_a_post():
    world = carom.World()
    post = world.add(carom.Circle(3), (0, 6))
    blade = carom.Segment((0, 0), (10, 0))
    hit = world.sweep_turning(blade, (0, 0), (0, 0), math.pi)
    assert hit.body == post and hit.fraction == pytest.approx(1 / 3)
    there = carom.pose_along((0, 0), (0, 0), math.pi, hit.fraction)
    assert carom.distance_between(blade, there, carom.Circle(3), (0, 6)).distance < 1e-4


def test_a_sword_stops_at_a_ceiling():
    blade = carom.Capsule3((0, 0, 0), (4, 0, 0), 0)
    hit = carom.sweep_turning(blade, (0, 0, 0), (0, 0, 0), (0, 0, math.pi / 2), carom.Box3(20, 2, 2), (0, 3, 0))
    assert hit.fraction == pytest.approx(1 / 3)
