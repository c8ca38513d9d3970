"""What things are called in each language. A new call has one name in all of them, so nothing is added to RENAMED."""
from __future__ import annotations

import re
from typing import NamedTuple

from .text import bare, pascal


class Names(NamedTuple):
    """In snake case, with spaces between several. Empty where the language lacks the call."""
    cpp: str
    python: str
    javascript: str


def everywhere(names: str) -> Names:
    return Names(names, names, names)


# The calls of the first release whose names differ, by their names in C. Each language's page lists its own.
RENAMED = {
    "contact_between": everywhere("contact"),
    "contact_between3": everywhere("contact"),
    "find_pairs": Names("find_overlaps", "find_pairs", "find_pairs"),
    "quat_about": Names("about", "quat_about", "quat_about"),
    "supported_isas": Names("supported_isas", "supported_isas", ""),
    "mask_scaled": Names("with_scale", "scaled", "scaled"),
    "mask_paint": everywhere("draw erase"),
    "mask_read": Names("solid", "solid to_array", "solid to_array"),
    "tile_map_set_cells": Names("set_tiles", "set_tiles set_tile", "set_tiles set_tile"),
    "tile_map_get_cells": Names("tile_at", "tile_at tiles_in", "tile_at tiles_in"),
    "mesh_with_matrix": Names("with_matrix", "with_axes scaled", "with_axes scaled"),
    "mesh_closed": Names("closed", "is_closed", "is_closed"),
    "mesh_triangles": Names("triangle", "triangles", "triangles"),
    "world_contains": Names("contains", "__contains__", "has"),
    "world_paint": everywhere("draw_pixels erase_pixels"),
    "world_set_cells": Names("set_tiles", "set_tiles set_tile", "set_tiles set_tile"),
    "world_set_rotations": Names("set_angles", "set_angle set_rotations", "set_angle set_rotations"),
    "world_sweep_body": Names("sweep", "sweep_body", "sweep_body"),
    "world3_sweep_body": Names("sweep", "sweep_body", "sweep_body"),
    "world_draw": everywhere("debug_draw"),
    "balls_contains": Names("contains", "__contains__", "has"),
    "balls_get": everywhere("ball balls"),
    "balls_get_options": everywhere("settings"),
    "balls_set_options": Names("set_settings", "settings", "settings"),
    "relay_publish": Names("publish", "publish", ""),
    "relay_publish_balls": Names("publish", "publish", ""),
    "relay_latest": Names("latest", "latest", ""),
    "mask_load_png": Names("load_png_mask", "load_png_mask", ""),
    "mask_decode_png": Names("decode_png_mask", "decode_png_mask", "from_png"),
    "mask_cut_sheet": Names("cut_sheet", "cut_sheet", "cut"),
    "model_load": everywhere("load_mesh"),
    "model_decode": everywhere("decode_mesh"),
    "map_load": everywhere("load_map"),
    "scene_load": everywhere("load_scene"),
    "scene3_load": everywhere("load_scene3"),
    "scene3_get_tag": Names("tag_of", "tags", "tag"),
    "world_add_scene": Names("add_scene", "add_scene", "add_to"),
}

# What other languages do with constructors, members, strings and exceptions.
C_PLUMBING = re.compile(r"\w+_(create\w*|from_\w+|copy|destroy|init|get_\w+)|error_message|version|isa_name|"
                        r"properties_\w+|texts_list|world_results|relay_bodies")

# Batches with no call for one item, since another's stands for it or it would need a type of its own.
ONLY_BATCHES = ("world_set_angles", "world3_set_transforms")

# A C++ type is its C name in Pascal case, but for these.
CPP_TYPES = {"id": "BodyId", "rect": "PixelRect", "placed": "Part", "placed3": "Part3", "tile_object": "MapObject",
             "balls_options": "BallSettings"}

# Structs with no C++ namesake of the same members, besides those that hold pointers and those called *_info.
C_STRUCTS = ("results", "frame", "move", "move3", "nearby", "frame_body")


def class_name(c_name: str) -> str:
    return CPP_TYPES.get(bare(c_name), pascal(bare(c_name)))


def singular(plural: str) -> str:
    """cast_rays_any is cast_ray_any, and lines_of_sight is line_of_sight."""
    return re.sub(r"s(?=_|$)", "", plural, count=1)
