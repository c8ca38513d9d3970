"""Uses the installed package, and succeeds only if it gives the right answers."""
from pathlib import Path

import carom

world = carom.World(threads=2)
world.add_many(carom.Circle(2), [(3 * i, 0) for i in range(1000)])
world.detect()
assert world.contacts.depth.tolist() == [1] * 999

scene = carom.io.load_scene(Path(__file__).parents[2] / "examples/scenes/shapes.json")
assert len(carom.io.add_scene(world, scene)) == 12
assert Path(carom.__file__).with_name("_core.pyi").exists()
