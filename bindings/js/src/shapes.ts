// The 2D shapes that hold points or parts.
import { floatsAt, putFloats, putItems } from "./arrays.js";
import { answer, outAll, readAll, u32 } from "./codecs.js";
import { floats } from "./forms.js";
import { placed } from "./generated_layouts.js";
import { infoOf } from "./placing.js";
import { call, scoped } from "./runtime.js";
import { HeldShape } from "./shape.js";
import type { Floats, Part } from "./types.js";

function pointsOf(shape: HeldShape): Float32Array {
  const { points, pointCount } = infoOf(shape);
  return floatsAt(points, 2 * pointCount);
}

const outline = floats(2);

/** A filled outline of either winding, convex or concave. Each hole is an outline within it. */
export class Polygon extends HeldShape {
  constructor(points: Floats, holes: readonly Floats[] = []) {
    super(
      scoped(() =>
        answer(
          u32,
          "polygon_create_with_holes",
          ...putFloats(points, 2, "points"),
          ...putItems(outline, holes, "holes"),
          0,
        ),
      ),
    );
  }

  get holes(): Float32Array[] {
    return scoped(() => {
      const polygon = this.reading();
      return readAll(outline, ...outAll(outline.size, (...room) => call("polygon_holes", polygon, ...room)));
    });
  }

  get points(): Float32Array {
    return pointsOf(this);
  }

  get convex(): boolean {
    return infoOf(this).convex;
  }
}

/** Joined segments, with nothing inside. */
export class Chain extends HeldShape {
  constructor(points: Floats) {
    super(scoped(() => answer(u32, "chain_create", ...putFloats(points, 2, "points"), 0)));
  }

  get points(): Float32Array {
    return pointsOf(this);
  }
}

export class Compound extends HeldShape {
  constructor(parts: readonly Part[]) {
    super(scoped(() => answer(u32, "compound_create", ...putItems(placed, parts, "parts"), 0)));
  }

  get parts(): Required<Part>[] {
    return scoped(() => {
      const compound = this.reading();
      return readAll(placed, ...outAll(placed.size, (...room) => call("compound_parts", compound, ...room)));
    });
  }
}
