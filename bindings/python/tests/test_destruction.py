"""Islands, outlines and visibility."""
import math

import numpy as np
import pytest

import carom


def test_a_piece_of_a_mask_comes_loose_and_has_an_outline():
    beam, world = carom.Mask.filled(10, 2), carom.World()
    beam.erase(carom.Box(2, 8), (2, 0))
    _, short = carom.trace_outlines(beam, 0.5)
    assert short.points.tolist() == [[3, -1], [5, -1], [5, 1], [3, 1]]

    ground = world.add(beam, (100, 0))
    [island] = world.find_islands(ground, anchor=((104, -1), (105, 1)))
    assert island == carom.Island((0, 0), (0, 0), (5, 1), 12)
    part = world.take_island(ground, island.cell)
    assert (part.position, part.shape.solid_count, world.find_at((98, 0))) == ((98, 0), 12, [])

    assert carom.take_island(beam, carom.find_islands(beam)[0].cell).position == (4, 0)
    with pytest.raises(carom.InvalidArgumentError, match="8, 0 is empty"):
        carom.take_island(beam, (8, 0))


def test_tiles_and_voxels_come_loose():
    tiles = carom.TileMap([carom.TileLayer(), carom.TileLayer()], [carom.Tile(), carom.Tile()])
    tiles.set_tiles(1, (0, 0), [[1, 1, 0, 2]])
    part = carom.take_island(tiles, carom.find_islands(tiles, layer=1)[0].cell, layer=1)
    assert (part.position, part.shape.tile_at(0, (0, 0)), tiles.tile_at(1, (3, 0))) == ((3.5, 0.5), 2, 0)

    voxels, world = carom.Voxels((1, 1, 1)), carom.World3()
    voxels.fill_voxels((0, 0, 0), (3, 0, 3), 1)
    voxels.set_voxel((1, 5, 1), 2)
    ground = world.add(voxels, (0, 10, 0))
    assert world.take_island(ground, world.find_islands(ground)[0].cell).position == (1, 15, 1)
    assert carom.take_island(voxels, carom.find_islands(voxels)[0].cell).position == (1, 5, 1)


def test_a_cone_of_light_ends_on_a_wall():
    world = carom.World()
    wall = world.add(carom.Box(2, 100), (6, 0))
    assert np.allclose(world.visibility_polygon((1, 0), cone=math.pi / 2), [(1, 0), (5, -4), (5, 4)])
    assert world.visibility_polygon((6, 0)).shape == (0, 2)
    assert len(world.visibility_polygon((6, 0), radius=9, filter=carom.QueryFilter(ignore=[wall]))) > 50
