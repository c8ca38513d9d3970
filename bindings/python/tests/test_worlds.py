from types import SimpleNamespace

import numpy as np
import pytest

import carom
from carom import Box, Circle, QueryFilter

DICE = np.random.default_rng(1)


@pytest.mark.parametrize("kind, ball, axes", [(carom.World, Circle, 2), (carom.World3, carom.Sphere, 3)])
def test_pairs_and_queries_agree_with_brute_force(kind, ball, axes):
    centres, radii = DICE.integers(0, 60, (300, axes)), DICE.integers(1, 14, 300)
    world = kind(threads=2)
    ids = world.add_many([ball(r) for r in radii], np.zeros_like(centres), user_data=np.arange(300))
    world.set_positions(ids, centres)
    world.detect(sort_pairs=True, profile=True)
    squared = ((centres[:, None] - centres)**2).sum(axis=2)
    expected = np.argwhere(np.triu(squared <= (radii[:, None] + radii)**2, 1))
    assert np.array_equal(world.pairs, ids[expected]) and np.array_equal(world.ids, ids)
    assert np.array_equal(world.begin_events.user_data_b, expected[:, 1])
    depths = radii[expected].sum(axis=1) - np.sqrt(squared[tuple(expected.T)])
    assert np.allclose(world.contacts.depth, depths, atol=1e-4)
    assert len(world.contacts_of(ids[0])) == (expected == 0).sum() and world.profile.contacts_ms > 0

    found, starts = world.find_at_many(centres)
    assert np.array_equal(found.body, ids[np.nonzero(squared <= radii**2)[1]]) and np.diff(starts).max() > 4
    assert [overlap.body for overlap in world.find_at(centres[7])] == found.body[starts[7]:starts[8]].tolist()
    found, _ = world.find_touching_many(ball(2), centres)
    assert len(found) == (squared <= (radii + 2)**2).sum()
    assert len(world.find_touching(ball(2), centres[0])) == (squared[0] <= (radii + 2)**2).sum()
    everywhere = [0] * axes, [60] * axes
    assert len(world.find_in(everywhere)) == len(world.find_in_many([everywhere])[0]) == 300

    rays = DICE.uniform(-90, 150, (40, 2, axes))
    singly = [world.cast_ray(*ray) for ray in rays]
    assert world.cast_rays(rays).body.tolist() == [hit.body if hit else 0 for hit in singly]
    assert world.cast_rays_any(rays).tolist() == [world.cast_ray_any(*ray) for ray in rays] == list(map(bool, singly))
    assert world.cast_rays_all(rays)[0].body.tolist() == [hit.body for ray in rays for hit in world.cast_ray_all(*ray)]
    swept = [world.sweep(ball(2), start, by) for start, by in rays]
    assert world.sweep_many(ball(2), rays[:, 0], rays[:, 1]).body.tolist() == [hit.body if hit else 0 for hit in swept]


def test_settings_of_a_body():
    world = carom.World()
    a, b = world.add(Box(10, 2), user_data=2**64 - 1), world.add(Box(10, 2), (9, 0))

    def touching():
        world.detect()
        return len(world.pairs)

    assert touching() and world.begin_events[0].user_data_a == 2**64 - 1 and world.contact_parts(a, b)[0].depth == 1
    world.set_ignored(a, b)
    assert not touching() and world.ignored_pairs.tolist() == [[a, b]] and len(world.end_events) == 1
    world.set_ignored(a, b, False)
    for undo in False, True:
        world.set_enabled(a, undo)
        assert touching() == undo
    world.active_region = (-9, -9), (0, 0)
    assert not touching()
    world.active_region = None
    world.set_angles([a], [np.pi / 2])
    assert not touching()
    world.set_rotations([a], [(-1, 0)])
    world.set_shapes([a, b], Circle(5))
    for setter, value in [(world.set_filter, (2, 4)), (world.set_static, True), (world.set_sensor, True),
                          (world.set_group, 3), (world.set_user_data, 5), (world.set_one_way, (0, -1)),
                          (world.set_bullet, True), (world.set_position, (1, 2))]:
        setter(a, value)
    body = world.body(a)
    assert body == (Circle(5), (1, 2), (-1, 0), (2, 4), True, True, True, 3, 5, (0, -1), True, False)
    assert world.body(world.add(**body._asdict())) == body
    world.set_group_z(3, -2)
    world.set_group_enabled(3, False)
    assert (world.group_z(3), world.group_enabled(3)) == (-2, False)
    world.remove([a, b])
    assert len(world) == 1 and a not in world


def test_queries_of_2d_alone():
    world = carom.World()
    a, b, c = world.add_many([Box(4, 4), Box(4, 4), Circle(1)], [(0, 0), (3, 0), (20, 0)], user_data=[0, 1, 2]).tolist()
    assert world.find_topmost((1.5, 0)).body == b and world.find_topmost_many([(20, 0), (9, 9)]).body.tolist() == [c, 0]
    assert [near.distance for near in world.find_nearest((15, 0), 10**12, 11)] == [4, 10]
    assert world.find_nearest_many([(15, 0), (-9, 0)], 2)[0].body.tolist() == [c, b, a, b]
    assert not world.line_of_sight((-9, 0), (9, 0)) and world.lines_of_sight([[(-9, 5), (9, 5)]])[0]
    assert world.sweep_body(c, (-28, 0)).fraction == 0.5 and world.distance_between(b, c).distance == 14
    assert world.time_of_impact(b, (28, 0), c, (-28, 0)).fraction == 0.25
    assert world.times_of_impact([(b, c)], [[(28, 0), (-28, 0)]]).fraction[0] == 0.25
    assert world.distances_between([(a, c)]).distance[0] == 17
    assert world.cast_ray((-9, 0), (30, 0), QueryFilter(ignore={a}, accept=lambda _, data: data != 1)).body == c


def test_maps_and_masks_in_a_world():
    world = carom.World()
    level = world.add(carom.TileMap([carom.TileLayer(roles=carom.Roles(opaque=True, trigger=True))], [carom.Tile()]))
    assert len(world.field_of_view(level, 0, (0.5, 0.5), 4)) == 49
    world.set_tiles(level, 0, (2, 0), [[1]])
    assert [4, 0] not in world.field_of_view(level, 0, (0.5, 0.5), 4).tolist()
    assert world.find_at((2.5, 0.5), QueryFilter(role="trigger"))[0].tile.cell == (2, 0)
    canvas = world.add(carom.Mask.filled(8, 8, False))
    world.draw_pixels(canvas, Box(1, 1), (2.5, 0.5))
    world.detect()
    assert world.enter_events[0].tile.cell.tolist() == [2, 0]
    world.erase_pixels(canvas, Circle(9), (0, 0))
    world.detect()
    assert world.exit_events.body.tolist() == [canvas]


def test_meshes_in_a_world():
    world = carom.World3()
    body = world.add(carom.Mesh(np.eye(3), [(0, 1, 2)]))
    world.set_vertices(body, np.eye(3) * 2)
    world.set_transforms([body], [[(1, 0, 0), (0, 1, 0), (0, 0, 2), (0, 0, 5)]])
    assert world.triangle_corners(body, 0)[2] == (0, 0, 9)
    world.set_rotations([body], [(1, 0, 0, 0)])
    assert world.body(body).rotation == (1, 0, 0, 0) and world.triangle_corners(body, 0)[2] == (0, 0, 1)


def test_mover():
    world = carom.World()
    ground, hero = world.add(Box(100, 2), (0, 41)), world.add(Box(2, 2))
    coins = world.add_many(Circle(1), [(0, y) for y in range(5, 35)], sensor=True)
    move = world.move_and_slide(hero, (0, 90))
    assert move.on_floor and move.floor.body == move.hits[0].body == ground
    assert [thing.body for thing in move.entered] == coins.tolist()
    world.set_position(hero, move.position)
    world.set_position(ground, (5, 41))
    assert world.move_and_slide(hero, (0, 1), footing=move.footing).position[0] == 5
    assert world.push_out((Box(2, 2), (20, 39.5))).position[1] <= 39


def test_balls():
    with carom.BallSimulation() as simulation:
        wall = simulation.scenery.add(Box(2, 50), (7, 0))
        simulation.set_restitution(wall, 0.5)
        first, second = simulation.add_many([(0, 0), (0, 9)], (10, 0), radii=[1, 2], masses=3)
        simulation.set(second, simulation.ball(second)._replace(velocity=(0, 0)))
        snapshot = simulation.save()
        simulation.step(1)
        assert simulation.hits.body.tolist() == [wall] and simulation.ball(first)[1:4] == ((-5, 0), 1, 3)
        simulation.remove(first)
        simulation.settings = carom.BallSettings(gravity=(0, 1))
        simulation.restore(snapshot)
        assert first in simulation and simulation.settings.gravity == (0, 0) and simulation.restitution(wall) == 0.5


def test_drawing_and_the_relay():
    class Drawer:
        calls = []

        def circle(self, centre, radius, style):
            self.calls.append((centre, radius, style.touching))

        def polygon(self, points, style):
            self.calls.append(points.shape)

    world, relay = carom.World(), carom.FrameRelay()
    world.add_many([Circle(2), carom.Mask.filled(2, 2)], [(1, 0), (0, 0)])
    world.detect()
    world.debug_draw(Drawer())
    assert Drawer.calls == [((1, 0), 2, True), (4, 2), (4, 2)]
    relay.publish(world)
    frame = relay.latest(shapes=True)
    assert (frame.number, frame.shapes[0], len(frame.contacts), frame.bodies.position[0, 0]) == (1, Circle(2), 1, 1)


@pytest.mark.parametrize("kind, ball, beside", [(carom.World, Circle, (3, 0)), (carom.World3, carom.Sphere, (3, 0, 0))])
def test_a_sensor_is_measured_on_request(kind, ball, beside):
    world = kind()
    world.add(ball(2), sensor=True)
    world.add(ball(2), beside)
    world.detect()
    assert world.contacts.sensor.tolist() == [True] and world.contacts.depth.tolist() == [0]
    world.detect(sensor_contacts=True)
    assert world.contacts.depth.tolist() == [1]


def test_a_bullet_stops_and_is_teleported():
    world = carom.World()
    world.add_many(Box(2, 20), [(12, 0), (30, 0)])
    shot = world.add(Circle(1), bullet=True, stop_at_solid=True)
    world.set_position(shot, (40, 0))
    world.detect()
    assert world.begin_events.fraction == pytest.approx([0.25], abs=1e-3)
    assert world.body(shot).stop_at_solid and world.body(shot).position == pytest.approx((10, 0), abs=0.01)
    world.set_stop_at_solid(shot, False)
    for jump in lambda: world.teleport(shot, (50, 0)), lambda: world.teleport_many([shot], [(-5, 0)]):
        jump()
        world.detect()
        assert len(world.pairs) == 0
    assert world.body(shot).position == (-5, 0) and not world.body(shot).stop_at_solid


def test_no_room_is_told():
    ring = carom.Polygon([(-90, -90), (90, -90), (90, 90), (-90, 90)], holes=[[(-5, -5), (5, -5), (5, 5), (-5, 5)]])
    assert [hole.shape for hole in ring.holes] == [(4, 2)] and not carom.overlaps(ring, (0, 0), Circle(4), (0, 0))
    world = carom.World()
    world.add(ring)
    assert world.move_and_slide((Circle(5.5), (0, 0)), (1, 0)).crushed
    assert not world.move_and_slide((Circle(4), (0, 0)), (1, 0)).crushed
    assert carom.contact(ring, (0, 0), Circle(5.5), (0, 0)).wedged
    assert not carom.contact(ring, (0, 0), Circle(4), (2, 0)).wedged
    world.add(Circle(5.5))
    world.detect()
    assert world.contacts.wedged.tolist() == [True]


def test_an_error_is_raised_and_not_printed(capfd):
    with pytest.raises(carom.StaleIdError):
        carom.World().teleport(1 << 32, (0, 0))
    assert capfd.readouterr().err == ""


def test_3d_bullets_one_way_bodies_and_the_active_region():
    world = carom.World3()
    wall = world.add(carom.Box3(2, 20, 20), (12, 0, 0), one_way=(-1, 0, 0))
    shot = world.add(carom.Sphere(1), bullet=True, stop_at_solid=True)
    assert world.time_of_impact(shot, (10, 0, 0), wall, (-10, 0, 0)).fraction == pytest.approx(0.5, abs=1e-3)
    assert world.times_of_impact([(shot, wall)], [[(1, 0, 0), (0, 0, 0)]]).body.tolist() == [0]
    world.set_position(shot, (40, 0, 0))
    world.detect()
    assert world.contacts.fraction == pytest.approx([0.25], abs=1e-3)
    assert world.body(shot).position == pytest.approx((10, 0, 0), abs=0.01)
    assert world.cast_ray((0, 5, 0), (20, 5, 0)) and not world.cast_ray((20, 5, 0), (0, 5, 0))
    world.teleport(shot, (12, 0, 0))
    for region, pairs in (((90, 0, 0), (99, 1, 2)), 0), (None, 1):
        world.active_region = region
        world.detect()
        assert (world.active_region, len(world.pairs)) == (region, pairs)


def test_a_3d_world_is_drawn_in_pieces_or_whole():
    world, drawn = carom.World3(), []
    world.add_many([carom.Box3(2, 2, 2), carom.Sphere(3)], [(0, 0, 0), (0, 0, 9)])
    world.debug_draw(SimpleNamespace(polygon=lambda points, style: drawn.append(np.abs(points).max()),
                                     sphere=lambda centre, radius, style: drawn.append((centre, radius))))
    assert set(drawn) == {1, ((0, 0, 9), 3)}
    world.debug_draw(SimpleNamespace(shape=lambda shape, pose, style: drawn.append((shape, pose.position))))
    assert drawn[-1] == (carom.Sphere(3), (0, 0, 9))


def test_the_defaults_of_c_are_those_of_cpp():
    flat, solid, balls = carom.World(), carom.World3(), carom.BallSimulation()
    assert flat.body(flat.add(Circle(1))) == carom.Body(Circle(1))
    assert solid.body(solid.add(carom.Sphere(1))) == carom.Body3(carom.Sphere(1))
    assert balls.settings == carom.BallSettings()
    assert balls.ball(balls.add((0, 0)))._replace(mass=None) == carom.Ball()
