// The 3D shapes that hold data.
import { floatsAt, putFloats, putIntegers, sized } from "./arrays.js";
import { answer, put, real, tuple, u32 } from "./codecs.js";
import { quat, triangle, vec3 } from "./generated_layouts.js";
import { MeshCalls } from "./generated_mesh.js";
import { infoOf3 } from "./placing.js";
import { allocate, call, scoped } from "./runtime.js";
import { adopt } from "./shape.js";
import { Table } from "./table.js";
import type { Axes, Floats, Integers, Quat, Triangle, Vec3 } from "./types.js";

const axes = tuple(vec3, 3);

export function quatAbout(axis: Vec3, radians: number): Quat {
  return scoped(() => answer(quat, "quat_about", put(vec3, axis, "axis"), real(radians, "radians")));
}

/** A surface of triangles, with nothing inside. */
export class Mesh extends MeshCalls {
  /** Three indices for each triangle, and if you like, a tag that its hits report. */
  constructor(vertices: Floats, indices: Integers, tags?: Integers) {
    super(
      scoped(() => {
        const [corners, count] = putIntegers(Uint32Array, indices, 3, "indices");
        const tagList = tags === undefined ? 0 : sized(putIntegers(Uint32Array, tags, 1, "tags"), count, "tags");
        return answer(u32, "mesh_create", ...putFloats(vertices, 3, "vertices"), corners, tagList, count, 0);
      }),
    );
  }

  /** As given, before the matrix. */
  get vertices(): Float32Array {
    const { vertices, vertexCount } = infoOf3(this);
    return floatsAt(vertices, 3 * vertexCount);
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

  copy(): Mesh {
    return adopt(Mesh, this.make());
  }

  /** The same triangles, shared, with another matrix. */
  withAxes(given: Axes): Mesh {
    return scoped(() => adopt(Mesh, answer(u32, "mesh_with_matrix", this.reading(), put(axes, [...given], "axes"))));
  }

  scaled({ x, y, z }: Vec3): Mesh {
    return this.withAxes([
      { x, y: 0, z: 0 },
      { x: 0, y, z: 0 },
      { x: 0, y: 0, z },
    ]);
  }
}
