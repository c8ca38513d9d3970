"""The 3D shapes, and the queries that all of them answer."""
import itertools
import math

import numpy as np
import pytest
from PIL import Image
from pytest import approx

import carom
from carom import Box3, Part3, Sphere, io

ORIGIN = (0, 0, 0)
CUBE = list(itertools.product((-1, 1), repeat=3))


def drop(world, x, z, filter=None):
    return world.cast_ray((x, 16, z), (x, -16, z), filter)


def test_hulls():
    hull = carom.Hull([ORIGIN, *CUBE])
    assert hull.vertices.tolist() == [list(corner) for corner in CUBE] and hull.face_count == 6
    assert np.abs(hull.vertices[hull.face(5)].sum(axis=0)).max() == 4
    assert len(carom.Hull(CUBE, max_vertices=4).vertices) == 4
    assert carom.Hull.from_mesh(carom.Mesh(CUBE, [(0, 1, 2), (0, 1, 4)])).face_count == 4
    with pytest.raises(carom.InvalidShapeError):
        carom.Hull([])
    with pytest.raises(carom.InvalidArgumentError):
        hull.face(6)


def test_compounds_name_their_parts():
    inner = carom.Compound3([Part3(Sphere(1)), Part3(carom.Cylinder(1, 4), (5, 0, 0))])
    world = carom.World3()
    body = world.add(carom.Compound3([Part3(Sphere(1), (-9, 0, 0)), Part3(inner)]))
    hit = drop(world, 5, 0)
    assert hit.point == approx((5, 2, 0)) and hit.sub_shape == carom.SubShape(1, 1, ORIGIN, 0)
    assert world.cast_rays([[(5, 9, 0), (5, 0, 0)], [(0, 9, 0), ORIGIN]]).sub_shape.inner_part.tolist() == [1, 0]
    assert world.body(body).shape.parts[1].shape.parts[1] == (carom.Cylinder(1, 4), (5, 0, 0), (0, 0, 0, 1))


def test_queries_on_two_shapes():
    ground, crate = Box3(20, 2, 20), carom.Hull(CUBE)
    [manifold] = carom.contact_parts(ground, ORIGIN, crate, (0, 1.75, 0))
    assert manifold.point_count == 4 and manifold.normal == (0, 1, 0) and manifold.depths == approx([0.25] * 4)
    assert carom.distance_between(ground, ORIGIN, crate, (0, 6, 0)).distance == approx(4)
    assert carom.sweep(crate, (0, 6, 0), (0, -8, 0), ground, ORIGIN).fraction == approx(0.5, abs=1e-3)
    assert carom.time_of_impact(crate, (0, 6, 0), (0, -8, 0), ground, ORIGIN, (0, 8, 0)).fraction == approx(0.25, 1e-2)
    assert carom.closest_point(ground, ORIGIN, (3, 9, 30)) == approx((3, 1, 10))
    assert carom.closest_point(carom.Circle(2), (0, 0), (0, 9)) == approx((0, 2))
    assert carom.contains(crate, ORIGIN, (1, 0, 0)) and not carom.contains(carom.Circle(2), (0, 0), (0, 9))


def test_queries_of_a_world():
    world = carom.World3()
    ground, crate, ball = world.add_many([Box3(20, 2, 20), Box3(2, 2, 2), Sphere(1)], [ORIGIN, (0, 1.75, 0), (8, 6, 0)])
    assert [(it.body, it.distance) for it in world.find_nearest((8, 9, 0), 3, 9)] == [(ball, 2), (ground, 8)]
    assert world.find_nearest_many([(8, 9, 0), (0, 4, 0)])[0].body.tolist() == [ball, crate]
    assert world.distance_between(ground, ball).distance == approx(4)
    assert world.distances_between([(ground, ball), (ground, crate)]).distance == approx([4, 0])
    assert [it.point_count for it in world.contact_parts(ground, crate)] == [4]
    assert world.lines_of_sight([[(-5, y, 0), (5, y, 0)] for y in (2, 4)]).tolist() == [False, True]
    assert world.line_of_sight((0, 2, 0), (8, 6, 0))
    assert world.push_out(crate).position == approx((0, 2, 0), abs=1e-3)
    assert world.push_out((Sphere(1), (-6, 1.5, 0))) == (approx((-6, 2, 0), abs=1e-3), True)


def test_mesh_options_and_tag_filters():
    mesh = carom.Mesh([ORIGIN, *np.eye(3) * 8], [(0, 2, 1), (0, 1, 3), (0, 3, 2), (1, 2, 3)], tags=[10, 11, 12, 13])
    filled, sided, sparse = mesh.with_filled(True), mesh.with_one_sided(True), mesh.without_tags([13, 11])
    assert (filled.filled, filled.with_filled(None).filled) == (True, None)
    assert sided.one_sided and sparse.skipped_tags.tolist() == [11, 13]
    assert [carom.contains(it, ORIGIN, (1, 1, 1)) for it in (mesh, filled)] == [False, True]
    assert [bool(carom.cast_ray((1, 1, 1), (1, 1, 9), it, ORIGIN)) for it in (mesh, sided, sparse)] == [1, 0, 0]
    world = carom.World3()
    world.add(mesh)
    filters = None, carom.QueryFilter(skip_tags={13}), carom.QueryFilter(only_tags=[11])
    assert [drop(world, 1, 1, it).tag for it in filters] == [13, 11, 11]
    with pytest.raises(carom.InvalidShapeError):
        carom.Mesh(CUBE, [(0, 1, 2)]).with_filled(True)


def test_height_fields():
    field = carom.HeightField([[0, 2, 4], [0, 2, 4]], cell_size=(2, 1), tags=[[5, 6]])
    assert (field.columns, field.rows, field.cell_size, field.height_at(3, 0.5)) == (3, 2, (2, 1), 3)
    world = carom.World3()
    ground = world.add(field)
    assert (drop(world, 3, 0.25).tag, drop(world, 3, 0.25).sub_shape.cell) == (6, (1, 0, 0))
    world.set_heights(ground, 1, 0, np.full((2, 2), 8))
    world.set_cell_tags(ground, 1, 0, [[7]])
    assert (drop(world, 3, 0.25).point[1], drop(world, 3, 0.25).tag) == (8, 7)
    kept = field.copy()
    field.set_heights(0, 0, [[-math.inf]])
    field.set_cell_tags(0, 0, [[9]])
    assert field.height_at(1, 0.5) == -math.inf and kept.height_at(1, 0.5) == 1
    assert field.read_heights(1, 0, 2, 2).tolist() == [[2, 4]] * 2
    assert field.read_cell_tags(0, 0, 2, 1).tolist() == [[9, 6]]
    for wrong in (lambda: carom.HeightField([1, 2, 3, 4]), lambda: carom.HeightField([[0, math.nan], [0, 0]]),
                  lambda: carom.HeightField(np.zeros((2, 3)), tags=[[1], [2]]), lambda: field.read_heights(2, 0, 2, 1),
                  lambda: field.set_cell_tags(0, 0, [[256]])):
        with pytest.raises(carom.InvalidArgumentError):
            wrong()


def test_voxels():
    voxels, block = carom.Voxels((1, 2, 1)), np.arange(1, 25).reshape(2, 3, 4)
    voxels.set_voxels((-1, 0, 0), block)
    assert (voxels.read_voxels((-1, 0, 0), 4, 3, 2) == block).all() and voxels.voxel_at((0, 1, 2)) == block[1, 2, 1]
    voxels.set_voxel((40, 2, 0), 9)
    voxels.fill_voxels((4, 0, 0), (5, 0, 2), 8)
    assert (voxels.solid_count, voxels.first_cell, voxels.last_cell) == (31, (-1, 0, 0), (40, 2, 2))
    assert sorted(voxels.chunks.tolist()) == [[-16, 0, 0], [0, 0, 0], [32, 0, 0]]
    assert voxels.corner_of((1, 1, 1)) == voxels.cell_size and voxels.cell_at((1, 2, -1)) == (1, 1, -1)
    world = carom.World3()
    body = world.add(voxels)
    assert drop(world, -0.5, 0.5).sub_shape.cell == (-1, 1, 0)
    world.set_voxel(body, (-1, 1, 0), 0)
    assert drop(world, -0.5, 0.5).tag == 1
    world.set_voxels(body, (-1, 0, 0), np.ones((3, 1, 1), bool))
    assert drop(world, -0.5, 0.5).point[1] == 6
    world.fill_voxels(body, (-1, 0, 0), (50, 9, 9), 0)
    assert world.body(body).shape.solid_count == 0 and voxels.solid_count == 31


def test_nodes_are_chosen_and_vertices_mapped():
    obj = b"o a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\no b\nv 1 0 0\nv 0 1 0\nv 1 1 0\nf 4 6 5\n"
    assert [tag.name for tag in io.decode_mesh(obj, nodes=["b"]).tags] == ["b"]
    model = io.decode_mesh(obj, skip_nodes=["b"], map_vertices=True)
    [welded] = [it.welded for it in model.vertex_maps]
    assert model.mesh.vertices[welded[2]].tolist() == [0, 1, 0] and welded[5] == 0xFFFF_FFFF
    with pytest.raises(TypeError, match="node"):
        io.decode_mesh(obj, node=["b"])


def test_collision_marks(tmp_path):
    path = tmp_path / "rock.obj"
    path.write_text("o rock\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3\no UCX_rock\nf 1 2 3\nf 1 2 4\n")
    model, scene = io.load_mesh(path), io.load_scene3(path)
    assert [type(part.shape) for part in model.shape.parts] == [carom.Hull] and model.part_names == ["UCX_rock"]
    assert scene.part_names == [["UCX_rock"]] and len(io.add_scene(carom.World3(), scene)) == 1
    assert io.load_mesh(path, marks=False).shape.triangle_count == 3


def test_a_height_field_from_an_image(tmp_path):
    path = tmp_path / "hills.png"
    Image.fromarray(np.array([[0, 1], [0, 65535]], np.uint16)).save(path)
    field = io.load_png_height_field(path, cell_size=(2, 3), low=-1, high=65534)
    assert field.cell_size == (2, 3) and field.read_heights(0, 0, 2, 2).ravel() == approx([-1, 0, -1, 65534], abs=1e-3)
    assert io.decode_png_height_field(path.read_bytes()).height_at(1, 1) == 1


def test_a_3d_scene_keeps_its_active_region(tmp_path):
    world, other = carom.World3(), carom.World3()
    world.active_region = (0, 1, 2), (3, 4, 5)
    io.save_scene(world, tmp_path / "scene.json")
    io.add_scene(other, io.load_scene3(tmp_path / "scene.json"))
    assert other.active_region == world.active_region


def test_gltf_nodes():
    model = io.decode_mesh(b'{"asset": {"version": "2.0"}, "nodes": [{"name": "start", "translation": [1, 2, 3]}]}')
    assert model.nodes == [model.find_node("start")] == [("start", (1, 2, 3), (0, 0, 0, 1))]
    assert model.find_node("end") is None
