import copy
import pickle
import re
from pathlib import Path

import numpy as np
import pytest

import carom

TESTS = Path(__file__).parents[3] / "tests"
KNOWN = [carom.Chain([(-9, 3), (0, 1), (9, 4)])]
COPIERS = [copy.copy, copy.deepcopy, *(lambda it, n=n: pickle.loads(pickle.dumps(it, n)) for n in (0, 5))]
NAMES = ["World", "World3", "Balls"]


def fixture(name):
    data = (TESTS / f"fuzz/seeds/snapshot/{name.lower()}.snapshot").read_bytes()
    kept = getattr(carom, name.replace("Balls", "BallSimulation"))()
    kept.restore(carom.Snapshot.from_bytes(memoryview(data), known=KNOWN))
    return kept, data


@pytest.mark.parametrize("name", NAMES)
def test_version_1_opens_with_the_checksum_of_cpp(name):
    kept, data = fixture(name)
    pinned = re.search(rf"k{name}Checksum = (\w+)", (TESTS / "core/support/snapshots_version_1.hpp").read_text())
    assert kept.checksum() == kept.save().checksum() == int(pinned[1], 16)
    assert kept.save().to_bytes(known=KNOWN) == data


@pytest.mark.parametrize("copier", COPIERS)
@pytest.mark.parametrize("name", NAMES)
def test_copies_are_equal_and_apart(name, copier):
    kept = fixture(name)[0]
    twin, before = copier(kept), kept.checksum()
    assert type(twin) is type(kept) and twin.save().to_bytes() == copier(kept.save()).to_bytes()
    twin.step(0.1) if name == "Balls" else twin.remove(twin.ids[0])
    assert kept.checksum() == before != twin.checksum()


@pytest.mark.parametrize("copier", COPIERS)
def test_every_shape_is_copied(copier):
    worlds = [fixture(name)[0] for name in NAMES[:2]]
    shapes = [world.body(body).shape for world in worlds for body in world.ids]
    assert len({type(shape) for shape in shapes}) == 18
    # A sensor's mesh has an inside only as that body's shape.
    for shape in [it for it in shapes if not isinstance(it, carom.Mesh) or it.one_sided]:
        assert carom.content_hash(copier(shape)) == carom.content_hash(shape)
    mask = copier(shapes[0])
    mask.erase(carom.Circle(99), (0, 0))
    assert mask.solid_count == 0 < shapes[0].solid_count


class Level(carom.World):
    name = ""


@pytest.mark.parametrize("copier", COPIERS)
def test_a_copy_keeps_options_and_attributes(copier):
    level = Level(threads=2, max_pairs=1)
    level.name = "cave"
    level.add_many(carom.Circle(1), np.zeros((3, 2)))
    twin = copier(level)
    assert (type(twin), twin.name, twin.threads) == (Level, "cave", 2)
    twin.name = "hall"
    assert level.name == "cave"
    with pytest.raises(carom.LimitExceededError):
        twin.detect()


def test_bad_bytes_and_differences():
    world, data = fixture("World")
    level = world.save()
    for given, options, error in [(data[:-1], {}, carom.BadFormatError), (data, {}, carom.InvalidArgumentError),
                                  (data, {"max_memory": 9000}, carom.LimitExceededError), ("text", {}, TypeError),
                                  (data, {"known": [3]}, TypeError)]:
        with pytest.raises(error):
            carom.Snapshot.from_bytes(given, **options)
    assert level.first_difference(carom.Snapshot.from_bytes(level.to_bytes(base=level), base=level)) is None
    world.set_position(world.ids[4], (9, 9))
    assert level.first_difference(world.save()) == carom.Difference(world.ids[4], "position")
