// A shape and a pose as one of C's placed shapes, and what C says of a shape.
import { type Codec, mapped, put, record } from "./codecs.js";
import { checkKeys } from "./forms.js";
import * as L from "./generated_layouts.js";
import { scoped } from "./runtime.js";
import type { HeldShape, HeldShape3, Shape, Shape3 } from "./shape.js";
import type * as T from "./types.js";

const UNTURNED = { cos: 1, sin: 0 },
  UNTURNED3 = { x: 0, y: 0, z: 0, w: 1 };
const POSE_KEYS = ["x", "y", "angle"],
  POSE3_KEYS = ["x", "y", "z", "rotation"];

export function place(shape: Shape, pose: T.Pose, name: string): number {
  // A 3D vector in the plane loses nothing.
  checkKeys(pose, POSE_KEYS, `the pose of ${name}`, (pose as T.Pose3)?.z === 0 ? ["z"] : undefined);
  return put(L.placed.whole, { shape, position: pose, angle: pose.angle ?? UNTURNED }, name);
}

export function place3(shape: Shape3, pose: T.Pose3, name: string): number {
  checkKeys(pose, POSE3_KEYS, `the pose of ${name}`);
  return put(L.placed3.whole, { shape, position: pose, rotation: pose.rotation ?? UNTURNED3 }, name);
}

export const pose = mapped(
  L.pose as Codec<L.Pose, { position: T.Vec2; angle: T.Angle }>,
  ({ position, angle }): T.Pose => ({ ...position, angle }),
  (given: T.Pose, name) => (checkKeys(given, POSE_KEYS, name), { position: given, angle: given.angle ?? UNTURNED }),
);

export const pose3 = mapped(
  L.pose3,
  ({ position, rotation }): T.Pose3 => ({ ...position, rotation }),
  (given: T.Pose3, name) => {
    checkKeys(given, POSE3_KEYS, name);
    return { position: given, rotation: given.rotation ?? UNTURNED3 };
  },
);

export function infoOf(shape: HeldShape): L.ShapeInfo {
  return scoped(() => record(L.shapeInfo, "shape_get_info", shape.reading()));
}

export function infoOf3(shape: HeldShape3): L.Shape3Info {
  return scoped(() => record(L.shape3Info, "shape3_get_info", shape.reading()));
}
