import re

import pytest

import carom
from carom import io


def test_images(project):
    path = project / "examples/scenes/rocks.png"
    frames = io.cut_sheet(io.load_png_mask(path), 16, 16)
    assert (frames[1].to_array() == io.decode_png_mask(path.read_bytes(), frame=(16, 0, 16, 16)).to_array()).all()
    with pytest.raises(carom.BadFormatError):
        io.decode_png_mask(path.read_bytes()[:40])
    with pytest.raises(OSError, match="nöne.png"):
        io.load_png_mask("nöne.png")
    with pytest.raises(carom.FileError):
        io.load_png_mask(b"\xff.png")


def test_maps(project):
    path = project / "examples/maps/level.tmx"
    level = io.load_map(path)
    assert level.find_object("start").position == (40, 160) and level.layers[0].properties.flag("trigger")
    world = carom.World()
    world.add(level.shape)
    only_coins = io.load_map(str(path), solid=[io.MapChoice(accept=lambda _, item: item.type == "coin")], trigger=[])
    assert [layer.name for layer in only_coins.layers if layer.solid_count] == ["Coins"]
    touch = carom.contact(carom.Box(2000, 2000), (0, 0), only_coins.shape, (0, 0))
    assert only_coins.item_at(touch.tile).properties.number("worth") == 10
    with pytest.raises(carom.Error, match="Wals"):
        io.load_map(path, solid=[io.MapChoice(layers=["Wals"])])
    spare = io.load_map(path, solid=[io.MapChoice(layers=["Wals"], optional=True)], one_way=[])
    assert not any(layer.solid_count or layer.extra_layers or layer.is_extra for layer in spare.layers)
    assert spare.neighbours == []
    with pytest.raises(TypeError, match="layers"):
        io.load_map(path, solid=[io.MapChoice(layers="Walls")])
    with pytest.raises(ZeroDivisionError):
        io.load_map(path, solid=[io.MapChoice(accept=lambda *_: 1 / 0)])


def test_meshes(project):
    path = project / "examples/scenes/dummy.obj"
    for model in io.load_mesh(path), io.decode_mesh(path.read_bytes()):
        assert model.tags[carom.cast_ray((0, 3, 0), (0, 0, 0), model.mesh, (0, 0, 0)).tag].name == "dummy/head"


@pytest.mark.parametrize("name, load, kind", [("shapes", io.load_scene, carom.World),
                                              ("level", io.load_scene, carom.World),
                                              ("range", io.load_scene3, carom.World3)])
def test_a_saved_scene_gives_the_same_contacts(project, tmp_path, name, load, kind):
    scene, first, second = load(project / f"examples/scenes/{name}.json"), kind(), kind()
    assert len(io.add_scene(first, scene)) == len(scene.names)
    io.save_scene(first, tmp_path / "sávéd.json")
    io.add_scene(second, load(tmp_path / "sávéd.json"))
    first.detect()
    second.detect()
    assert len(first.pairs) > 0 and (first.contacts == second.contacts).all()


def test_the_code_in_the_docs_runs(project, monkeypatch):
    monkeypatch.chdir(project)
    blocks = re.findall(r"```python\n(.*?)```", (project / "docs/python.md").read_text(), re.DOTALL)
    assert blocks
    exec("\n".join(blocks), {})
