"""The items of an array of records, against NumPy's own."""
import copy
import pickle

import numpy as np
import pytest

import carom


def contacts():
    world = carom.World()
    tiles = carom.TileMap([carom.TileLayer(carom.Grid.of_cells(4, 4))], [carom.Tile()])
    tiles.set_tile(0, (-1, 0), 1)
    world.add(tiles)
    world.add_many(carom.Circle(2), [(3 * i, i % 2) for i in range(20)])
    world.detect()
    return world.contacts


def assert_same(row, record):
    for name in record.dtype.names:
        if record[name].dtype.names:
            assert_same(getattr(row, name), record[name])
        else:
            assert np.array_equal(getattr(row, name), record[name]) and np.array_equal(row[name], record[name])


@pytest.mark.parametrize("part", [slice(None), slice(None, None, -3), slice(0), [4, 0]])
def test_rows_hold_what_numpys_records_do(part):
    ours = contacts()[part]
    theirs = ours.view(np.recarray)
    assert len(list(ours)) == len(theirs)
    for i, row in enumerate(ours):
        assert_same(row, theirs[i])
        assert row == ours[i - len(ours)] == theirs[i] and isinstance(row, np.record)
    with pytest.raises(IndexError):
        ours[len(ours)]


def test_a_row_acts_as_a_record():
    all_of_them = contacts()
    row = all_of_them[1]
    a, b, *_ = row
    assert (a, b) == (row.a, row[1]) and type(row.a) is int and len(row) == len(row.dtype.names)
    assert np.allclose(row.normal * row.depth, all_of_them.normal[1] * all_of_them.depth[1])
    row.depth, row["fraction"], row.normal[0] = 5, 6, 7
    assert (all_of_them.depth[1], all_of_them.fraction[1], all_of_them.normal[1, 0]) == (5, 6, 7)
    assert pickle.loads(pickle.dumps(row)) == copy.copy(row) == row
    assert (np.array(list(all_of_them)) == all_of_them).all()
    all_of_them[0] = row
    assert all_of_them[0] == row and all_of_them.reshape(2, -1)[0][1] == row
    with pytest.raises(AttributeError):
        row.speed


def test_a_row_outlives_its_array():
    tile, normal = contacts()[0].tile, contacts()[0].normal
    assert [len(contacts()) for _ in range(3)] == [20] * 3
    assert tile.cell.tolist() == [-1, 0] and normal.tolist() == [1, 0]
