import { floatsAt } from "./arrays.js";
import { type AnyCodec, put, readAll } from "./codecs.js";
import * as L from "./generated_layouts.js";
import type { Mask } from "./mask.js";
import { contextFor, heap, scoped, trampoline } from "./runtime.js";
import type { Shape3 } from "./shape.js";
import type { Contact, Contact3, DrawStyle, DrawStyle3, Quat, Rotation, Vec2, Vec3 } from "./types.js";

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

/** The same for a 3D world. */
export interface Drawer3 {
  sphere?(centre: Vec3, radius: number, style: DrawStyle3): void;
  capsule?(from: Vec3, to: Vec3, radius: number, style: DrawStyle3): void;
  /** A flat convex face, anticlockwise from outside. */
  polygon?(points: Float32Array, style: DrawStyle3): void;
  /** Without this, each shape goes to the three above. */
  shape?(shape: Shape3, pose: Vec3 & { rotation: Quat }, style: DrawStyle3): void;
  contact?(contact: Contact3): void;
}

type Whole3 = Required<Drawer3>;
type Whole = Required<Drawer>;
const styleAt = (address: number): DrawStyle => L.drawStyle.read(heap(), address);
const outline = (name: "polygon" | "polyline"): (() => number) =>
  trampoline("viiii", (to: Whole, points: number, count: number, style: number) =>
    to[name](floatsAt(points, 2 * count), styleAt(style)),
  );

const calls = {
  circle: trampoline("viifi", (to: Whole, centre: number, radius: number, style: number) =>
    to.circle(L.vec2.read(heap(), centre), radius, styleAt(style)),
  ),
  capsule: trampoline("viifi", (to: Whole, axis: number, radius: number, style: number) =>
    to.capsule(...(readAll(L.vec2, axis, 2) as [Vec2, Vec2]), radius, styleAt(style)),
  ),
  polygon: outline("polygon"),
  polyline: outline("polyline"),
  mask: trampoline("viii", (to: Whole, placed: number, style: number) => {
    const { shape, position, angle } = scoped(() => L.placed.read(heap(), placed));
    to.mask(shape as Mask, { ...position, angle: angle as Rotation }, styleAt(style));
  }),
  contact: trampoline("vii", (to: Whole, address: number) => to.contact(L.contact.read(heap(), address))),
};

const style3At = (address: number): DrawStyle3 => L.drawStyle3.read(heap(), address);
const calls3 = {
  sphere: trampoline("viifi", (to: Whole3, centre: number, radius: number, style: number) =>
    to.sphere(L.vec3.read(heap(), centre), radius, style3At(style)),
  ),
  capsule: trampoline("viifi", (to: Whole3, axis: number, radius: number, style: number) =>
    to.capsule(...(readAll(L.vec3, axis, 2) as [Vec3, Vec3]), radius, style3At(style)),
  ),
  polygon: trampoline("viiii", (to: Whole3, points: number, count: number, style: number) =>
    to.polygon(floatsAt(points, 3 * count), style3At(style)),
  ),
  shape: trampoline("viii", (to: Whole3, placed: number, style: number) => {
    const { shape, position, rotation } = scoped(() => L.placed3.read(heap(), placed));
    to.shape(shape, { ...position, rotation }, style3At(style));
  }),
  contact: trampoline("vii", (to: Whole3, address: number) => to.contact(L.contact3.read(heap(), address))),
};

function putCalls(layout: AnyCodec, all: Record<string, () => number>, drawer: object): number {
  const present = Object.keys(all)
    .filter((name) => Reflect.get(drawer, name))
    .map((name) => [name, all[name]()]);
  return put(layout, { context: contextFor(drawer), ...Object.fromEntries(present) }, "drawer");
}

/** @internal */
export const putDrawer = (drawer: Drawer): number => putCalls(L.drawer, calls, drawer);
/** @internal */
export const putDrawer3 = (drawer: Drawer3): number => putCalls(L.drawer3, calls3, drawer);
