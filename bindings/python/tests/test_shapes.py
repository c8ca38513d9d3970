import math

import numpy as np
import pygame
import pytest
from PIL import Image

import carom
from carom import Box, Circle, Pose

TETRAHEDRON = [(0, 0, 0), (8, 0, 0), (0, 8, 0), (0, 0, 8)], [(0, 2, 1), (0, 1, 3), (0, 3, 2), (1, 2, 3)]


def test_pairs_of_2d_shapes():
    a, b = Box(4, 4), Box(2, 2)
    assert carom.overlaps(a, (0, 0), b, pygame.Vector2(3, 0))
    assert not carom.overlaps(a, (0, 0), b, np.array([3.1, 0]))
    assert carom.overlaps(a, Pose((0, 0), math.pi / 4), b, (3.1, 0))
    touch = carom.contact(a, (0, 0), b, (2.5, 0))
    assert (touch.normal, touch.depth, bool(touch.tile)) == ((1, 0), 0.5, False)
    assert carom.contact(a, (0, 0), b, (9, 0)) is None
    assert carom.contact_parts(a, (0, 0), b, (2.5, 0))[0].point_count == 2
    assert carom.bounds_of(Box(4, 2), Pose((1, 1), carom.Rotation(0, 1))) == ((0, -1), (2, 3))
    assert carom.distance_between(a, (0, 0), Circle(1), (10, 0))[:3] == (7, (2, 0), (9, 0))
    assert carom.cast_ray((-6, 0), (2, 0), a, (0, 0)).fraction == 0.5
    assert carom.sweep(a, (0, 0), (14, 0), b, (10, 0)).fraction == 0.5
    assert carom.time_of_impact(a, (0, 0), (14, 0), b, (10, 0), (-14, 0)).fraction == 0.25
    assert carom.part((1, 0), 4, 3, 1) == ((-1, 0), (3, 0))
    assert carom.bounce((1, 0), (2, 0), 1, (0, 0), 1) == ((0, 0), (2, 0), 2)


def test_outlines_and_compounds():
    assert carom.Polygon([(0, 0), (2, 0), (4, 0), (0, 4)]).points.shape == (3, 2)
    assert carom.Chain(np.eye(2)).points.tolist() == [[1, 0], [0, 1]]
    assert carom.Compound([(Circle(1), (3, 0))]).parts == [(Circle(1), (3, 0), (1, 0))]
    with pytest.raises(carom.InvalidShapeError):
        carom.Polygon([(0, 0), (4, 4), (4, 0), (0, 4)])


def test_masks_from_every_source():
    rgba = np.random.default_rng(1).integers(0, 256, (9, 70, 4), np.uint8)
    solid = rgba[..., 3] >= 128
    surface = pygame.image.fromstring(rgba.tobytes(), (70, 9), "RGBA")
    for source in rgba, np.asfortranarray(rgba), rgba[..., 3], solid, Image.fromarray(rgba), surface, \
            pygame.mask.from_surface(surface):
        assert (carom.Mask(source).to_array() == solid).all()
    assert carom.Mask(rgba, threshold=200).solid_count == (rgba[..., 3] >= 200).sum()
    assert not carom.Mask(rgba[..., :3], color_key=rgba[2, 5, :3].tolist()).solid(5, 2)
    for depth in 8, 16, 24, 32:
        keyed = pygame.Surface((5, 4), depth=depth)
        keyed.fill("red", (1, 1, 2, 3))
        keyed.set_colorkey("black")
        assert carom.Mask(keyed).solid_count == 6


def test_mask_edits():
    mask = carom.Mask.filled(4, 4)
    before = mask.copy()
    mask.erase(Box(2, 2), (1, 1))
    assert (mask.solid_count, before.solid_count) == (12, 16)
    assert not mask.flipped(x=True).solid(0, 3)
    assert mask.cropped((2, 1, 2, 3)).solid_count == 2
    assert mask.scaled(2).scale == (2, 2)
    assert carom.overlap_area(mask, (0, 0), before, (1, 0)) == 8
    assert carom.first_overlap(mask, (0, 0), before, (1, 0)) == (1, 0)
    mask.draw(mask, (2, 2))
    assert mask.solid_count == 16


def test_tile_maps():
    layers = [carom.TileLayer(carom.Grid.of_cells(8, 8)), carom.TileLayer(objects=[carom.MapObject(Circle(2))])]
    level = carom.TileMap(layers, [carom.Tile(), carom.Tile(Circle(3), user_data=7)])
    level.set_tiles(0, (-1, 0), [[1, 0], [2, 1]])
    level.set_tile(0, (1, 1), 2)
    assert level.tiles_in(0, (-1, 1, 3, 1)).tolist() == [[2, 1, 2]]
    assert (level.tile_at(0, (-1, 0)), level.corner_of(0, (2, 1)), level.cell_at(0, (-1, 17))) == (1, (16, 8), (-1, 2))
    assert [tile.shape for tile in level.tiles] == [None, Circle(3)]
    assert level.layers[1].objects[0].shape == Circle(2)
    assert carom.cast_ray((-4, -9), (-4, 9), level, (0, 0)).tile == ((-1, 0), 0, 1)


def test_batches_agree_with_brute_force():
    x, y, radius = np.random.default_rng(2).integers(1, [[200], [200], [60]], (3, 1500))
    touching = (x[:, None] - x)**2 + (y[:, None] - y)**2 <= (radius[:, None] + radius)**2
    circles = carom.Circles(x, y, radius)
    assert np.array_equal(carom.find_pairs(circles, circles), np.argwhere(touching))
    assert np.array_equal(carom.find_overlaps(Circle(radius[0]), (x[0], y[0]), circles), np.flatnonzero(touching[0]))
    pairs = np.arange(100).reshape(50, 2)
    found, touches = carom.find_contacts([Circle(r) for r in radius], np.column_stack([x, y]), pairs)
    assert np.array_equal(found, touching[pairs[:, 0], pairs[:, 1]]) and touches.depth[found].max() > 0


def test_meshes():
    mesh = carom.Mesh(*TETRAHEDRON, tags=[10, 11, 12, 13])
    assert mesh.is_closed() and mesh.triangle_count == 4 and mesh.triangles.corners[3].tolist() == [1, 2, 3]
    wide = mesh.scaled((2, 1, 1))
    mesh.set_vertices(mesh.vertices * 2)
    assert wide.axes[0] == (2, 0, 0) and wide.vertices[1, 0] == 8
    assert carom.triangle_corners(mesh.with_axes(np.eye(3) * 2), (0, 0, 1), 3)[2] == (0, 0, 33)
    assert carom.bounds_of(mesh, carom.Pose3((0, 0, 0), carom.quat_about((0, 0, 1), math.pi / 2))).min == (-16, 0, 0)
    assert carom.contact(mesh, (0, 0, 0), carom.Sphere(2), (1, 1, -1.5)).tag == 10
    assert carom.cast_ray((4, 4, -1), (4, 4, 1), mesh, (0, 0, 0)).barycentrics[0] == 0.5
    assert carom.sweep(carom.Sphere(2), (1, 1, -6), (0, 0, 8), mesh, (0, 0, 0)).fraction == 0.5
    assert carom.overlaps(mesh, (0, 0, 0), mesh, (1, 1, 1)) and not carom.overlaps(mesh, (0, 0, 0), mesh, (9, 9, 9))
    with pytest.raises(carom.UnsupportedError):
        carom.sweep(mesh, (0, 0, 0), (1, 0, 0), mesh, (0, 0, 0))
