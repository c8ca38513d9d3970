"""Images, Tiled and LDtk maps, mesh files and scenes."""
from ._core import (add_scene, cut_sheet, decode_mesh, decode_png_height_field, decode_png_mask, list_levels, load_map,
                    load_mesh, load_png_height_field, load_png_mask, load_scene, load_scene3, save_scene,
                    set_file_reader)
from ._file_types import (Map, MapChoice, MapFrame, MapItem, MapLayer, MapLevel, MeshTag, Model, ModelNode, Properties,
                          Scene, Scene3, SceneGroup, VertexMap)

__all__ = [
    "Map", "MapChoice", "MapFrame", "MapItem", "MapLayer", "MapLevel", "MeshTag", "Model", "ModelNode", "Properties",
    "Scene", "Scene3", "SceneGroup", "VertexMap", "add_scene", "cut_sheet", "decode_mesh", "decode_png_height_field",
    "decode_png_mask", "list_levels", "load_map", "load_mesh", "load_png_height_field", "load_png_mask", "load_scene",
    "load_scene3", "save_scene", "set_file_reader",
]
