// Generated from include/carom/c by ./dev generate. Do not edit.
import * as C from "./codecs.js";
import * as L from "./generated_layouts.js";
import type * as T from "./types.js";
import { need3d } from "./generated_openers.js";
import { Shape, Shape3 } from "./shape.js";

/** A disc about the origin. Radius 0 is a point. */
export class Circle extends Shape {
  readonly radius: number;

  constructor(radius: number) {
    super();
    this.radius = radius;
    Object.freeze(this);
  }

  /** @internal */
  make(): number {
    return C.answer(C.u32, "circle_create", C.real(this.radius, "radius"));
  }
}

/** A rectangle, centred on the origin. */
export class Box extends Shape {
  readonly width: number;
  readonly height: number;

  constructor(width: number, height: number) {
    super();
    this.width = width;
    this.height = height;
    Object.freeze(this);
  }

  /** @internal */
  make(): number {
    return C.answer(C.u32, "box_create", C.real(this.width, "width"), C.real(this.height, "height"));
  }
}

/** All that lies within `radius` of a segment. */
export class Capsule extends Shape {
  readonly from: Readonly<T.Vec2>;
  readonly to: Readonly<T.Vec2>;
  readonly radius: number;

  constructor(from: T.Vec2, to: T.Vec2, radius: number) {
    super();
    this.from = Object.freeze({ x: from.x, y: from.y });
    this.to = Object.freeze({ x: to.x, y: to.y });
    this.radius = radius;
    Object.freeze(this);
  }

  /** @internal */
  make(): number {
    return C.answer(C.u32, "capsule_create", C.put(L.vec2, this.from, "from"), C.put(L.vec2, this.to, "to"),
        C.real(this.radius, "radius"));
  }
}

/** A straight line with no width, solid from both sides. */
export class Segment extends Shape {
  readonly from: Readonly<T.Vec2>;
  readonly to: Readonly<T.Vec2>;

  constructor(from: T.Vec2, to: T.Vec2) {
    super();
    this.from = Object.freeze({ x: from.x, y: from.y });
    this.to = Object.freeze({ x: to.x, y: to.y });
    Object.freeze(this);
  }

  /** @internal */
  make(): number {
    return C.answer(C.u32, "segment_create", C.put(L.vec2, this.from, "from"), C.put(L.vec2, this.to, "to"));
  }
}

/** A ball about the origin. Radius 0 is a point. */
export class Sphere extends Shape3 {
  readonly radius: number;

  constructor(radius: number) {
    super();
    this.radius = radius;
    Object.freeze(this);
  }

  /** @internal */
  make(): number {
    need3d();
    return C.answer(C.u32, "sphere_create", C.real(this.radius, "radius"));
  }
}

/** A box, centred on the origin. */
export class Box3 extends Shape3 {
  readonly width: number;
  readonly height: number;
  readonly depth: number;

  constructor(width: number, height: number, depth: number) {
    super();
    this.width = width;
    this.height = height;
    this.depth = depth;
    Object.freeze(this);
  }

  /** @internal */
  make(): number {
    need3d();
    return C.answer(C.u32, "box3_create", C.put(L.vec3, { x: this.width, y: this.height, z: this.depth }, "size"));
  }
}

/** All that lies within `radius` of a segment. */
export class Capsule3 extends Shape3 {
  readonly from: Readonly<T.Vec3>;
  readonly to: Readonly<T.Vec3>;
  readonly radius: number;

  constructor(from: T.Vec3, to: T.Vec3, radius: number) {
    super();
    this.from = Object.freeze({ x: from.x, y: from.y, z: from.z });
    this.to = Object.freeze({ x: to.x, y: to.y, z: to.z });
    this.radius = radius;
    Object.freeze(this);
  }

  /** @internal */
  make(): number {
    need3d();
    return C.answer(C.u32, "capsule3_create", C.put(L.vec3, this.from, "from"), C.put(L.vec3, this.to, "to"),
        C.real(this.radius, "radius"));
  }
}

/** A cylinder along y, centred on the origin. */
export class Cylinder extends Shape3 {
  readonly radius: number;
  readonly height: number;

  constructor(radius: number, height: number) {
    super();
    this.radius = radius;
    this.height = height;
    Object.freeze(this);
  }

  /** @internal */
  make(): number {
    need3d();
    return C.answer(C.u32, "cylinder_create", C.real(this.radius, "radius"), C.real(this.height, "height"));
  }
}
