import pytest

import carom


def test_a_fast_piston_pushes_crushes_and_shoves_a_crate():
    world = carom.World()
    piston, hero = world.add(carom.Box(1, 8), (-2, 0)), world.add(carom.Box(2, 2))
    crate = world.add(carom.Box(2, 2), (6, 0), filter=(2, 1))
    assert world.fits(carom.Box(3, 2), (0, 0), hero) and not world.fits(carom.Box(6, 2), (0, 0), body=hero)
    footing = world.move_and_slide(hero, (0, 0)).footing
    assert [seen.body for seen in footing.nearby] == [piston]
    world.set_position(piston, (2, 0))
    move = world.move_and_slide(hero, (0, 0), footing=footing)
    assert move.position == (3.5, 0) and move.wall.body == piston and move.ceiling is None
    assert world.move_and_slide(hero, (0, 0), footing=footing, pushed_by_solids=False).position == (0, 0)
    world.set_position(piston, (3.5, 0))
    assert world.move_and_slide(hero, (0, 0), footing=footing).crushers == [piston, crate]
    assert world.move_and_slide(hero, (0, 0), footing=footing, pushable=2).pushed == [carom.Shove(crate, (7, 0))]
    with pytest.raises(TypeError):
        world.move_and_slide(hero, (0, 0), footing=footing._replace(nearby=footing.nearby * 5))


def test_a_character_rides_a_lift_in_3d():
    world = carom.World3()
    lift, hero = world.add(carom.Box3(9, 2, 9)), world.add(carom.Box3(1, 2, 1), (0, 2, 0))
    footing = world.move_and_slide(hero, (0, -1, 0)).footing
    world.set_position(lift, (0, 3, 1))
    for given in (footing, carom.Footing3(lift, (0, 0, 0), False)):
        move = world.move_and_slide(hero, (1, -1, 0), footing=given)
        assert (move.position, move.velocity, move.floor_velocity) == ((1, 5, 1), (1, 0, 0), (0, 3, 1))
        assert move.floor.body == lift
    assert not world.fits(carom.Sphere(1), (0, 3, 0))
