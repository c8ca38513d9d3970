// Generated from include/carom/c by ./dev generate. Do not edit.
import * as C from "./codecs.js";
import * as F from "./forms.js";
import * as L from "./generated_layouts.js";
import { CaromError } from "./errors.js";
import { Box, Box3, Capsule, Capsule3, Circle, Cylinder, Segment, Sphere } from "./generated_shapes.js";
import { Mask } from "./mask.js";
import { WITH_3D, need } from "./runtime.js";
import { Shape3, adopt } from "./shape.js";
import { Chain, Compound, Polygon } from "./shapes.js";
import { Compound3, Hull, Mesh } from "./shapes3.js";
import { HeightField, Voxels } from "./terrain.js";
import { TileMap } from "./tile_map.js";

F.openers.shape = (lent) => {
  const info = C.record(L.shapeInfo, "shape_get_info", lent);
  switch (info.kind) {
    case 1:
      return new Circle(info.radius);
    case 2:
      return new Box(info.size.x, info.size.y);
    case 3:
      return new Capsule(info.from, info.to, info.radius);
    case 4:
      return new Segment(info.from, info.to);
    case 5:
      return adopt(Polygon, C.answer(C.u32, "shape_copy", lent));
    case 6:
      return adopt(Chain, C.answer(C.u32, "shape_copy", lent));
    case 7:
      return adopt(Mask, C.answer(C.u32, "shape_copy", lent));
    case 8:
      return adopt(Compound, C.answer(C.u32, "shape_copy", lent));
    case 9:
      return adopt(TileMap, C.answer(C.u32, "shape_copy", lent));
  }
  throw new CaromError("unsupported", `the module has a shape of unknown kind ${info.kind}`);
};

function openShape3(lent: number): Shape3 {
  const info = C.record(L.shape3Info, "shape3_get_info", lent);
  switch (info.kind) {
    case 1:
      return new Sphere(info.radius);
    case 2:
      return new Box3(info.size.x, info.size.y, info.size.z);
    case 3:
      return new Capsule3(info.from, info.to, info.radius);
    case 4:
      return adopt(Mesh, C.answer(C.u32, "shape3_copy", lent));
    case 5:
      return new Cylinder(info.radius, info.size.y);
    case 6:
      return adopt(Hull, C.answer(C.u32, "shape3_copy", lent));
    case 7:
      return adopt(Compound3, C.answer(C.u32, "shape3_copy", lent));
    case 8:
      return adopt(HeightField, C.answer(C.u32, "shape3_copy", lent));
    case 9:
      return adopt(Voxels, C.answer(C.u32, "shape3_copy", lent));
  }
  throw new CaromError("unsupported", `the module has a shape of unknown kind ${info.kind}`);
}

/** Every 3D class calls this, and nothing else names them, so that a bundler can drop them all. @internal */
export function need3d(): void {
  need(WITH_3D);
  F.openers.shape3 = openShape3;
}
