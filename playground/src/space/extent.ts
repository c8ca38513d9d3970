// How much room a 3D world takes.
import { type Bounds, Compound3, HeightField, Hull, type Shape3, type Vec3, type World3, boundsOf } from "carom";

function joined(all: Bounds<Vec3>[]): Bounds<Vec3> {
  if (all.length === 0) throw new Error("It has no bodies to show.");
  const each = (pick: typeof Math.min, a: Vec3, b: Vec3): Vec3 => ({
    x: pick(a.x, b.x),
    y: pick(a.y, b.y),
    z: pick(a.z, b.z),
  });
  return all.reduce((a, b) => ({ min: each(Math.min, a.min, b.min), max: each(Math.max, a.max, b.max) }));
}

/** What the camera should take in of a shape. A height field's own bounds go all the way down. */
function framed(shape: Shape3): Shape3 {
  if (shape instanceof Compound3)
    return new Compound3(shape.parts.map((part) => ({ ...part, shape: framed(part.shape) })));
  if (!(shape instanceof HeightField)) return shape;
  const { columns, rows, cellSize } = shape,
    heights = shape.readHeights(0, 0, columns, rows).filter(Number.isFinite);
  const ys = [Math.min, Math.max].map((pick) => heights.reduce((a, b) => pick(a, b), heights[0] ?? 0));
  const xs = [0, (columns - 1) * cellSize.x],
    zs = [0, (rows - 1) * cellSize.y];
  return new Hull(xs.flatMap((x) => ys.flatMap((y) => zs.flatMap((z) => [x, y, z]))));
}

export function extentOf(world: World3): Bounds<Vec3> {
  const bodies = Array.from(world.ids, (id) => world.body(id));
  return joined(bodies.map(({ shape, position, rotation }) => boundsOf(framed(shape), { ...position, rotation })));
}
