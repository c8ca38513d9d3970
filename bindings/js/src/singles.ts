// The calls of singles.cpp. Each gives false if it did nothing, and the general call then does it, or says why not.
import type { Home } from "./handle.js";
import { standIn } from "./runtime.js";
import type * as T from "./types.js";

let move = standIn("js_set_position", (found) => (move = found));
let move3 = standIn("js_set_position3", (found) => (move3 = found));
let turn = standIn("js_set_angle", (found) => (turn = found));
let turn3 = standIn("js_set_rotation3", (found) => (turn3 = found));

const isNumber = (value: unknown): value is number => typeof value === "number";

export function setPosition({ handle, address }: Home, id: T.Id, position: T.Vec2): boolean {
  if (!position) return false;
  const { x, y } = position;
  if (!(isNumber(id) && isNumber(x) && isNumber(y) && handle.isIdle)) return false;
  return move(address, id, x, y) !== 0;
}

export function setAngle({ handle, address }: Home, id: T.Id, angle: T.Angle): boolean {
  return isNumber(id) && isNumber(angle) && handle.isIdle && turn(address, id, angle) !== 0;
}

export function setPosition3({ handle, address }: Home, id: T.Id, position: T.Vec3): boolean {
  if (!position) return false;
  const { x, y, z } = position;
  if (!(isNumber(id) && isNumber(x) && isNumber(y) && isNumber(z) && handle.isIdle)) return false;
  return move3(address, id, x, y, z) !== 0;
}

export function setRotation3({ handle, address }: Home, id: T.Id, rotation: T.Quat): boolean {
  if (!rotation) return false;
  const { x, y, z, w } = rotation;
  if (!(isNumber(id) && isNumber(x) && isNumber(y) && isNumber(z) && isNumber(w) && handle.isIdle)) return false;
  return turn3(address, id, x, y, z, w) !== 0;
}
