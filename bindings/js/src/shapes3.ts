// The 3D shapes that hold data.
import { bytesAt, floatsAt, putFloats, putIntegers, putItems, sized } from "./arrays.js";
import { answer, bool, flag, outAll, put, readAll, real, tuple, u32, whole } from "./codecs.js";
import { lend } from "./forms.js";
import { hullOptions, placed3, quat, triangle, vec3 } from "./generated_layouts.js";
import { MeshCalls } from "./generated_mesh.js";
import { need3d } from "./generated_openers.js";
import { infoOf3 } from "./placing.js";
import { allocate, call, scoped } from "./runtime.js";
import { HeldShape3, Shape3, adopt } from "./shape.js";
import { Table } from "./table.js";
import type { Axes, Floats, HullOptions, Integers, Part3, Quat, Triangle, Vec3 } from "./types.js";

const axes = tuple(vec3, 3);

/** For a constructor: the handle that a C function makes. @internal */
export function newSolid(name: string, describe: () => number[]): number {
  need3d();
  return scoped(() => answer(u32, name, ...describe()));
}

export function quatAbout(axis: Vec3, radians: number): Quat {
  return scoped(() => answer(quat, "quat_about", put(vec3, axis, "axis"), real(radians, "radians")));
}

function verticesOf(shape: HeldShape3): Float32Array {
  const { vertices, vertexCount } = infoOf3(shape);
  return floatsAt(vertices, 3 * vertexCount);
}

/** The smallest convex solid that holds some points. Repeated, inner and coplanar ones are fine. */
export class Hull extends HeldShape3 {
  constructor(points: Floats, options: HullOptions = {}) {
    super(
      newSolid("hull_from_points", () => [...putFloats(points, 3, "points"), put(hullOptions, options, "options")]),
    );
  }

  /** Of the corners of its triangles, after its matrix. */
  static fromMesh(mesh: Mesh, options: HullOptions = {}): Hull {
    return scoped(() =>
      adopt(Hull, answer(u32, "hull_from_mesh", lend(Shape3, mesh, "mesh"), put(hullOptions, options, "options"))),
    );
  }

  get vertices(): Float32Array {
    return verticesOf(this);
  }

  get faceCount(): number {
    return infoOf3(this).faceCount;
  }

  /** Indices into the vertices, anticlockwise from outside. */
  face(index: number): Uint32Array {
    return scoped(() => {
      const [address, count] = outAll(4, (...room) =>
        call("hull_face", this.reading(), whole(index, "index"), ...room),
      );
      return new Uint32Array(bytesAt(address, 4 * count));
    });
  }
}

/** Shapes at offsets that move as one. A part may be any shape, a compound too. */
export class Compound3 extends HeldShape3 {
  constructor(parts: readonly Part3[]) {
    super(newSolid("compound3_create", () => [...putItems(placed3, parts, "parts"), 0]));
  }

  get parts(): Required<Part3>[] {
    return scoped(() =>
      readAll(placed3, ...outAll(placed3.size, (...room) => call("compound3_parts", this.reading(), ...room))),
    );
  }
}

/** A surface of triangles. By default it is solid from both sides, with nothing inside. */
export class Mesh extends MeshCalls {
  /** Three indices for each triangle, and if you like, a tag that its hits report. */
  constructor(vertices: Floats, indices: Integers, tags?: Integers) {
    super(
      newSolid("mesh_create", () => {
        const [corners, count] = putIntegers(Uint32Array, indices, 3, "indices");
        const tagList = tags === undefined ? 0 : sized(putIntegers(Uint32Array, tags, 1, "tags"), count, "tags");
        return [...putFloats(vertices, 3, "vertices"), corners, tagList, count, 0];
      }),
    );
  }

  /** As given, before the matrix. */
  get vertices(): Float32Array {
    return verticesOf(this);
  }

  get triangleCount(): number {
    return infoOf3(this).triangleCount;
  }

  get triangles(): Table<Triangle> {
    return scoped(() => {
      const count = this.triangleCount,
        address = allocate(triangle.size * count);
      call("mesh_triangles", this.reading(), 0, count, address);
      return new Table(triangle, address, count);
    });
  }

  get axes(): Axes {
    return Object.values(infoOf3(this).matrix);
  }

  get filled(): boolean | null {
    return infoOf3(this).filled;
  }

  get oneSided(): boolean {
    return infoOf3(this).oneSided;
  }

  get skippedTags(): Uint32Array {
    const { skippedTags, skippedTagCount } = infoOf3(this);
    return new Uint32Array(bytesAt(skippedTags, 4 * skippedTagCount));
  }

  copy(): Mesh {
    return adopt(Mesh, this.make());
  }

  /** The same triangles, shared, with another matrix. */
  withAxes(given: Axes): Mesh {
    return derived(this, "mesh_with_matrix", () => [put(axes, [...given], "axes")]);
  }

  /** With null, it has an inside only where it is closed, two-sided, and the shape of a sensor. */
  withFilled(filled: boolean | null): Mesh {
    return derived(this, "mesh_with_filled", () => [filled === null ? 0 : put(bool, filled, "filled")]);
  }

  /** If one-sided, its triangles are solid only from the front. */
  withOneSided(oneSided: boolean): Mesh {
    return derived(this, "mesh_with_one_sided", () => [flag(oneSided, "oneSided")]);
  }

  /** A mesh in which nothing meets the triangles that have these tags, in place of any given before. */
  withoutTags(tags: Integers): Mesh {
    return derived(this, "mesh_without_tags", () => putIntegers(Uint32Array, tags, 1, "tags"));
  }

  scaled({ x, y, z }: Vec3): Mesh {
    return this.withAxes([
      { x, y: 0, z: 0 },
      { x: 0, y, z: 0 },
      { x: 0, y: 0, z },
    ]);
  }
}

function derived(mesh: Mesh, name: string, describe: () => number[]): Mesh {
  return scoped(() => adopt(Mesh, answer(u32, name, mesh.reading(), ...describe())));
}
