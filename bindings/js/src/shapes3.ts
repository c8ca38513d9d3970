import { floatsAt, putFloats, putIntegers, sized } from "./arrays.js";
import { answer, bool, f32, i32, put, real, record, struct, tuple, u32 } from "./codecs.js";
import { Handle } from "./handle.js";
import { quat, vec3 } from "./layouts.js";
import { allocate, call, scoped } from "./runtime.js";
import { Shape3 } from "./shape.js";
import { openers } from "./shape_layouts.js";
import { Table } from "./table.js";
import type { Axes, Floats, Integers, Quat, Vec3 } from "./types.js";

const axes = tuple(vec3, 3),
  triangle = struct({ corners: tuple(u32, 3), tag: u32 });
const info = struct<
  Record<"kind" | "radius" | "vertices" | "vertexCount" | "triangleCount", number> &
    Record<"size" | "from" | "to", Vec3> & { axes: Vec3[] }
>({
  kind: i32,
  radius: f32,
  size: vec3,
  from: vec3,
  to: vec3,
  axes,
  vertices: u32,
  vertexCount: u32,
  triangleCount: u32,
});

export function quatAbout(axis: Vec3, radians: number): Quat {
  return scoped(() => answer(quat, "quat_about", put(vec3, axis, "axis"), real(radians, "radians")));
}

export class Sphere extends Shape3 {
  constructor(readonly radius: number) {
    super();
    Object.freeze(this);
  }

  /** @internal */
  make(): number {
    return answer(u32, "sphere_create", real(this.radius, "radius"));
  }
}

export class Box3 extends Shape3 {
  constructor(
    readonly width: number,
    readonly height: number,
    readonly depth: number,
  ) {
    super();
    Object.freeze(this);
  }

  /** @internal */
  make(): number {
    return answer(u32, "box3_create", put(vec3, { x: this.width, y: this.height, z: this.depth }, "size"));
  }
}

export class Capsule3 extends Shape3 {
  readonly from: Readonly<Vec3>;
  readonly to: Readonly<Vec3>;

  constructor(
    from: Vec3,
    to: Vec3,
    readonly radius: number,
  ) {
    super();
    [this.from, this.to] = [from, to].map(({ x, y, z }) => Object.freeze({ x, y, z }));
    Object.freeze(this);
  }

  /** @internal */
  make(): number {
    const ends = [put(vec3, this.from, "from"), put(vec3, this.to, "to")];
    return answer(u32, "capsule3_create", ...ends, real(this.radius, "radius"));
  }
}

/** A surface of triangles, with nothing inside. */
export class Mesh extends Shape3 {
  /** @internal */
  handle: Handle;

  /** Three indices for each triangle, and if you like, a tag that its hits report. */
  constructor(vertices: Floats, indices: Integers, tags?: Integers) {
    super();
    this.handle = scoped(() => {
      const [corners, count] = putIntegers(Uint32Array, indices, 3, "indices");
      const tagList = tags === undefined ? 0 : sized(putIntegers(Uint32Array, tags, 1, "tags"), count, "tags");
      const address = answer(u32, "mesh_create", ...putFloats(vertices, 3, "vertices"), corners, tagList, count, 0);
      return new Handle(address, "shape3_destroy");
    });
  }

  /** As given, before the matrix. */
  get vertices(): Float32Array {
    const { vertices, vertexCount } = infoOf(this);
    return floatsAt(vertices, 3 * vertexCount);
  }

  get triangleCount(): number {
    return infoOf(this).triangleCount;
  }

  get triangles(): Table<{ corners: number[]; tag: number }> {
    return scoped(() => {
      const count = this.triangleCount,
        address = allocate(triangle.size * count);
      call("mesh_triangles", this.handle.read(), 0, count, address);
      return new Table(triangle, address, count);
    });
  }

  get axes(): Axes {
    return infoOf(this).axes;
  }

  /** Whether an even number of triangles meet at every edge. */
  isClosed(): boolean {
    return scoped(() => answer(bool, "mesh_closed", this.handle.read()));
  }

  copy(): Mesh {
    return adoptMesh(this.make());
  }

  /** The same triangles, shared, with another matrix. */
  withAxes(given: Axes): Mesh {
    return scoped(() => adoptMesh(answer(u32, "mesh_with_matrix", this.handle.read(), put(axes, [...given], "axes"))));
  }

  scaled({ x, y, z }: Vec3): Mesh {
    return this.withAxes([
      { x, y: 0, z: 0 },
      { x: 0, y, z: 0 },
      { x: 0, y: 0, z },
    ]);
  }

  setVertices(vertices: Floats): void {
    scoped(() => call("mesh_set_vertices", this.handle.write(), ...putFloats(vertices, 3, "vertices")));
  }

  /** Frees its memory now, and not whenever it is collected. Bodies that have this mesh keep it. */
  close(): void {
    this.handle.close();
  }

  /** @internal */
  make(): number {
    return scoped(() => answer(u32, "shape3_copy", this.handle.read()));
  }
}

function infoOf(mesh: Mesh): ReturnType<typeof info.read> {
  return scoped(() => record(info, "shape3_get_info", mesh.handle.read()));
}

function adoptMesh(address: number): Mesh {
  return Object.assign(Reflect.construct(Shape3, [], Mesh), { handle: new Handle(address, "shape3_destroy") });
}

openers.shape3 = (lent) => {
  const { kind, radius, size, from, to } = record(info, "shape3_get_info", lent);
  if (kind === 1) return new Sphere(radius);
  if (kind === 2) return new Box3(size.x, size.y, size.z);
  if (kind === 3) return new Capsule3(from, to, radius);
  return adoptMesh(answer(u32, "shape3_copy", lent));
};
