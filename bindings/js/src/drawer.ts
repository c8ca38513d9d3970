import { floatsAt } from "./arrays.js";
import { put, readAll, settings, u32 } from "./codecs.js";
import { contact, drawStyle, vec2 } from "./layouts.js";
import type { Mask } from "./mask.js";
import { contextFor, heap, scoped, trampoline } from "./runtime.js";
import { part } from "./shape_layouts.js";
import type { Contact, DrawStyle, Rotation, Vec2 } from "./types.js";

/** Takes a world's geometry, in world coordinates. Give it the methods for what you can draw. */
export interface Drawer {
  circle?(centre: Vec2, radius: number, style: DrawStyle): void;
  capsule?(from: Vec2, to: Vec2, radius: number, style: DrawStyle): void;
  /** A filled outline, which may be concave. Boxes come here too. */
  polygon?(points: Float32Array, style: DrawStyle): void;
  /** A segment or a chain. */
  polyline?(points: Float32Array, style: DrawStyle): void;
  /** Without this, each run of solid pixels goes to polygon(). */
  mask?(mask: Mask, pose: Vec2 & { angle: Rotation }, style: DrawStyle): void;
  contact?(contact: Contact): void;
}

type Whole = Required<Drawer>;
const styleAt = (address: number): DrawStyle => drawStyle.read(heap(), address);
const outline = (name: "polygon" | "polyline"): (() => number) =>
  trampoline("viiii", (to: Whole, points: number, count: number, style: number) =>
    to[name](floatsAt(points, 2 * count), styleAt(style)),
  );

const calls = {
  circle: trampoline("viifi", (to: Whole, centre: number, radius: number, style: number) =>
    to.circle(vec2.read(heap(), centre), radius, styleAt(style)),
  ),
  capsule: trampoline("viifi", (to: Whole, axis: number, radius: number, style: number) =>
    to.capsule(...(readAll(vec2, axis, 2) as [Vec2, Vec2]), radius, styleAt(style)),
  ),
  polygon: outline("polygon"),
  polyline: outline("polyline"),
  mask: trampoline("viii", (to: Whole, placed: number, style: number) => {
    const { shape, position, angle } = scoped(() => part.read(heap(), placed));
    to.mask(shape as Mask, { ...position, angle: angle as Rotation }, styleAt(style));
  }),
  contact: trampoline("vii", (to: Whole, address: number) => to.contact(contact.read(heap(), address))),
};
const names = Object.keys(calls) as (keyof Drawer)[];
const layout = settings<object>("drawer", { context: u32, ...Object.fromEntries(names.map((name) => [name, u32])) });

/** @internal */
export function putDrawer(drawer: Drawer): number {
  const present = names.filter((name) => drawer[name]).map((name) => [name, calls[name]()]);
  return put(layout, { context: contextFor(drawer), ...Object.fromEntries(present) }, "drawer");
}
