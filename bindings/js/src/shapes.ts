// The 2D shapes, but for masks and maps.
import { floatsAt, putFloats } from "./arrays.js";
import { answer, mapped, outAll, put, putAll, readAll, real, tuple, u32 } from "./codecs.js";
import { vec2 } from "./layouts.js";
import { Mask } from "./mask.js";
import { call, scoped } from "./runtime.js";
import { HeldShape, Shape, adopt } from "./shape.js";
import { infoAt, infoOf } from "./shape_info.js";
import { openers, part } from "./shape_layouts.js";
import { TileMap } from "./tile_map.js";
import type { Floats, Part, Vec2 } from "./types.js";

const frozen = ({ x, y }: Vec2): Readonly<Vec2> => Object.freeze({ x, y });

export class Circle extends Shape {
  constructor(readonly radius: number) {
    super();
    Object.freeze(this);
  }

  /** @internal */
  make(): number {
    return answer(u32, "circle_create", real(this.radius, "radius"));
  }
}

/** Centred on the origin. */
export class Box extends Shape {
  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    super();
    Object.freeze(this);
  }

  /** @internal */
  make(): number {
    return answer(u32, "box_create", real(this.width, "width"), real(this.height, "height"));
  }
}

export class Capsule extends Shape {
  readonly from: Readonly<Vec2>;
  readonly to: Readonly<Vec2>;

  constructor(
    from: Vec2,
    to: Vec2,
    readonly radius: number,
  ) {
    super();
    [this.from, this.to] = [frozen(from), frozen(to)];
    Object.freeze(this);
  }

  /** @internal */
  make(): number {
    const ends = [put(vec2, this.from, "from"), put(vec2, this.to, "to")];
    return answer(u32, "capsule_create", ...ends, real(this.radius, "radius"));
  }
}

export class Segment extends Shape {
  readonly from: Readonly<Vec2>;
  readonly to: Readonly<Vec2>;

  constructor(from: Vec2, to: Vec2) {
    super();
    [this.from, this.to] = [frozen(from), frozen(to)];
    Object.freeze(this);
  }

  /** @internal */
  make(): number {
    return answer(u32, "segment_create", put(vec2, this.from, "from"), put(vec2, this.to, "to"));
  }
}

function pointsOf(shape: HeldShape): Float32Array {
  const { points, pointCount } = infoOf(shape);
  return floatsAt(points, 2 * pointCount);
}

const outline = mapped(
  tuple(u32, 2),
  ([points, count]) => floatsAt(points, 2 * count),
  (points: Floats, name) => putFloats(points, 2, name),
);

/** A filled outline of either winding, convex or concave. Each hole is an outline within it. */
export class Polygon extends HeldShape {
  constructor(points: Floats, holes: readonly Floats[] = []) {
    super(
      scoped(() =>
        answer(
          u32,
          "polygon_create_with_holes",
          ...putFloats(points, 2, "points"),
          putAll(outline, holes, "holes"),
          holes.length,
          0,
        ),
      ),
    );
  }

  get holes(): Float32Array[] {
    return scoped(() => {
      const polygon = this.handle.read();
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
    super(scoped(() => answer(u32, "compound_create", putAll(part, parts, "parts"), parts.length, 0)));
  }

  get parts(): Required<Part>[] {
    return scoped(() => {
      const compound = this.handle.read();
      return readAll(part, ...outAll(part.size, (...room) => call("compound_parts", compound, ...room)));
    });
  }
}

openers.shape = (lent) => {
  const { kind, radius, size, from, to } = infoAt(lent);
  if (kind === 1) return new Circle(radius);
  if (kind === 2) return new Box(size.x, size.y);
  if (kind === 3) return new Capsule(from, to, radius);
  if (kind === 4) return new Segment(from, to);
  return adopt<HeldShape>([Polygon, Chain, Mask, Compound, TileMap][kind - 5], answer(u32, "shape_copy", lent));
};
