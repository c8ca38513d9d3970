"""Wrong input raises, changes nothing, and never crashes."""
import gc
import threading

import numpy as np
import pytest

import carom
from carom import Circle, QueryFilter


@pytest.fixture
def world():
    world = carom.World()
    world.add_many(Circle(2), [(0, 0), (3, 0)])
    return world


@pytest.mark.parametrize("positions, error, words", [
    (np.zeros((2, 3)), carom.InvalidArgumentError, r"\(n, 2\)"),
    (np.zeros(4), carom.InvalidArgumentError, "shape"),
    (np.zeros((3, 2)), carom.InvalidArgumentError, "positions"),
    (None, carom.InvalidArgumentError, "shape"),
    (np.zeros((2, 2), complex), TypeError, "complex"),
    (np.zeros((2, 2), bool), TypeError, "bool"),
    ([["a", "b"], ["c", "d"]], TypeError, "float32"),
    ([(1, 1), (np.nan, 0)], carom.InvalidArgumentError, r"positions\[1\]"),
])
def test_wrong_arrays(world, positions, error, words):
    with pytest.raises(error, match=words):
        world.set_positions(world.ids, positions)
    assert world.body(world.ids[0]).position == (0, 0)


def test_awkward_arrays_that_are_right(world):
    wanted = np.array([(1, 2), (3, 4)], np.float32)
    unaligned = np.frombuffer(b"\0" + wanted.tobytes(), np.float32, offset=1).reshape(2, 2)
    for positions in wanted.astype(">f4"), np.asfortranarray(wanted), wanted.repeat(2, 1)[:, ::2], unaligned:
        world.set_positions(world.ids[::-1], positions)
        assert world.body(world.ids[0]).position == (3, 4)
    world.set_positions([], [])
    assert len(world.cast_rays([])) == 0


@pytest.mark.parametrize("call, error", [
    (lambda world: world.remove([1.5]), TypeError),
    (lambda world: world.remove(-1), carom.InvalidArgumentError),
    (lambda world: world.remove([2**63 + 1, 1]), carom.StaleIdError),
    (lambda world: world.body(0), carom.StaleIdError),
    (lambda world: world.body(2**64), TypeError),
    (lambda world: world.body(1.0), TypeError),
    (lambda world: world.add(None), TypeError),
    (lambda world: world.add((2,)), TypeError),
    (lambda world: world.add(carom.Sphere(1)), TypeError),
    (lambda world: world.add(Circle("1")), TypeError),
    (lambda world: world.add(Circle(-1)), carom.InvalidArgumentError),
    (lambda world: world.add(Circle(1), group=70000), TypeError),
    (lambda world: world.add(Circle(1), sensr=True), TypeError),
    (lambda world: world.add_many([Circle(1)], [(0, 0), (1, 1)]), carom.InvalidArgumentError),
    (lambda world: world.add_many([Circle(1), None], [(0, 0), (1, 1)]), TypeError),
    (lambda world: world.find_at((0, 0), filter=1), TypeError),
    (lambda world: world.find_at((0, 0), QueryFilter(role="soild")), carom.InvalidArgumentError),
    (lambda world: world.restore(carom.World3().save()), carom.Error),
    (lambda world: world.restore(None), TypeError),
    (lambda world: carom.World.detect(None), TypeError),
    (lambda world: carom.World(isa="mmx"), carom.InvalidArgumentError),
    (lambda world: carom.World(threads=999), carom.LimitExceededError),
    (lambda world: carom.Mask(np.zeros((4, 4))), TypeError),
    (lambda world: carom.Mask(np.zeros((4, 4, 2), np.uint8)), carom.InvalidArgumentError),
    (lambda world: carom.Mesh(np.eye(3), [(0, 1, 3)]), ValueError),
    (lambda world: carom.Mesh(np.eye(3), [(0, 1, 2**32 + 2)]), carom.InvalidArgumentError),
])
def test_wrong_arguments(world, call, error):
    with pytest.raises(error):
        call(world)
    assert len(world) == 2


def test_results_outlive_their_world(world):
    ids = world.ids.tolist()
    world.detect()
    pairs, contacts = world.pairs, world.contacts
    world.remove(ids)
    world.detect()
    world.close()
    world.close()
    assert pairs.tolist() == [ids] and contacts.depth.tolist() == [1]
    for call in world.detect, lambda: world.pairs, lambda: len(world), lambda: carom.FrameRelay().publish(world):
        with pytest.raises(carom.ClosedError):
            call()


def test_scenery_keeps_its_simulation():
    scenery = carom.BallSimulation().scenery
    gc.collect()
    assert scenery.add(Circle(1)) in scenery


def test_callbacks_may_read_but_not_change(world):
    assert len(world.find_at((0, 0), QueryFilter(accept=lambda id, _: world.body(id)))) == 1
    for change in world.close, world.detect, lambda: world.add(Circle(1)):
        with pytest.raises(carom.BusyError):
            world.find_at((0, 0), QueryFilter(accept=lambda *_: change()))
    threaded = carom.World(threads=2)
    threaded.add(Circle(1))
    with pytest.raises(ZeroDivisionError):
        threaded.cast_rays([[(-2, 0), (2, 0)]] * 5000, QueryFilter(accept=lambda *_: 1 / 0))


def test_other_threads_run_during_a_detect_but_cannot_upset_it():
    world = carom.World()
    positions = np.random.default_rng(1).uniform(0, 2000, (100_000, 2))
    ids = world.add_many(Circle(4), positions)
    refused = threading.Event()

    def detect():
        for frame in range(2000):
            if not refused.is_set():
                world.set_positions(ids, positions + frame)
                world.detect()

    worker = threading.Thread(target=detect)
    worker.start()
    while worker.is_alive() and not refused.is_set():
        try:
            len(world)
        except carom.BusyError:
            refused.set()
    worker.join()
    assert refused.is_set()
