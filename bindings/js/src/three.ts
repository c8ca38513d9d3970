// "carom/three": shapes from three.js. It imports nothing of that, and reads only what these types name.
import { wrongType } from "./errors.js";
import { Hull, Mesh } from "./index.js";
import type { HullOptions } from "./types.js";

interface Attribute {
  count: number;
  getX(index: number): number;
  getY(index: number): number;
  getZ(index: number): number;
}

/** A BufferGeometry. */
export interface ThreeGeometry {
  attributes: Record<string, unknown>;
  index: Attribute | null;
  drawRange: { start: number; count: number };
}

/** An Object3D: a scene, a group, a mesh. */
export interface ThreeObject {
  visible: boolean;
  children: ThreeObject[];
  matrixWorld: { elements: ArrayLike<number> };
  updateWorldMatrix(parents: boolean, children: boolean): void;
  updateMatrixWorld(force?: boolean): void;
}

interface ThreeMesh extends ThreeObject {
  isMesh?: boolean;
  isBatchedMesh?: boolean;
  geometry: ThreeGeometry;
  position: { clone(): { x: number; y: number; z: number } };
  getVertexPosition?(index: number, target: unknown): { x: number; y: number; z: number };
  instanceMatrix?: { array: Float32Array };
  count: number;
}

/** Where some of a scene's triangles came from. */
export interface SceneTag<Node> {
  object: Node;
  /** Of an InstancedMesh; else null. */
  instance: number | null;
}

export interface SceneOptions<Node> {
  /** Says whether to take an object and what lies below it. By default, those that are visible. */
  accept?: (object: Node) => boolean;
}

function positionsOf(geometry: ThreeGeometry): Attribute {
  const positions = geometry?.attributes?.position as Attribute | undefined;
  if (!positions) throw wrongType("geometry", "a BufferGeometry with positions", geometry);
  return positions;
}

/** Through the getters, which undo interleaving and quantizing. */
function verticesOf(geometry: ThreeGeometry): Float32Array {
  const positions = positionsOf(geometry),
    vertices = new Float32Array(3 * positions.count);
  for (let i = 0; i < positions.count; ++i) {
    vertices[3 * i] = positions.getX(i);
    vertices[3 * i + 1] = positions.getY(i);
    vertices[3 * i + 2] = positions.getZ(i);
  }
  return vertices;
}

/** Of the whole triangles that are drawn. */
function indicesOf(geometry: ThreeGeometry): Uint32Array {
  const all = (geometry?.index ?? positionsOf(geometry)).count,
    { index, drawRange } = geometry;
  const count = Math.max(Math.min(drawRange.count, all - drawRange.start), 0);
  return new Uint32Array(count - (count % 3)).map((_, i) => index?.getX(drawRange.start + i) ?? drawRange.start + i);
}

/** A geometry's triangles, in its own frame. A hit's `triangle` counts from the first that is drawn. */
export function meshFromGeometry(geometry: ThreeGeometry): Mesh {
  return new Mesh(verticesOf(geometry), indicesOf(geometry));
}

/** The convex hull of a geometry's vertices, in its own frame. */
export function hullFromGeometry(geometry: ThreeGeometry, options?: HullOptions): Hull {
  return new Hull(verticesOf(geometry), options);
}

/** As its morph targets and bones now have them. */
function posedVerticesOf(mesh: ThreeMesh): Float32Array {
  const vertices = verticesOf(mesh.geometry),
    target = mesh.position.clone();
  for (let i = 0; mesh.getVertexPosition && i < vertices.length; i += 3) {
    const { x, y, z } = mesh.getVertexPosition(i / 3, target);
    [vertices[i], vertices[i + 1], vertices[i + 2]] = [x, y, z];
  }
  return vertices;
}

/** Applies a column-major matrix in place, and says whether it mirrors. */
function transform(vertices: Float32Array, m: ArrayLike<number>): boolean {
  for (let i = 0; i < vertices.length; i += 3) {
    const x = vertices[i],
      y = vertices[i + 1],
      z = vertices[i + 2];
    for (let axis = 0; axis < 3; ++axis) {
      vertices[i + axis] = m[axis] * x + m[4 + axis] * y + m[8 + axis] * z + m[12 + axis];
    }
  }
  const minor = (a: number, b: number): number => m[4 + a] * m[8 + b] - m[4 + b] * m[8 + a];
  return m[0] * minor(1, 2) + m[1] * minor(2, 0) + m[2] * minor(0, 1) < 0;
}

/** All the meshes in and below an object as one, in the world's frame. `tags[hit.tag]` says which was hit. */
export function meshFromScene<Node extends ThreeObject = ThreeObject>(
  root: Node,
  { accept = (object) => object.visible }: SceneOptions<Node["children"][number]> = {},
): { mesh: Mesh; tags: SceneTag<Node["children"][number]>[] } {
  if (typeof root?.updateWorldMatrix !== "function") throw wrongType("root", "an Object3D", root);
  root.updateWorldMatrix(true, false);
  root.updateMatrixWorld(true);
  const meshes: ThreeMesh[] = [];
  const gather = (object: ThreeMesh): void => {
    if (!accept(object)) return;
    if (object.isBatchedMesh) throw new TypeError("a BatchedMesh cannot be read: leave it out with `accept`");
    if (object.isMesh && object.geometry.attributes.position) meshes.push(object);
    (object.children as ThreeMesh[]).forEach(gather);
  };
  gather(root as ThreeObject as ThreeMesh);

  const pieces = meshes.flatMap((object) => {
    const own = { object, vertices: posedVerticesOf(object), indices: indicesOf(object.geometry) };
    const instances = object.instanceMatrix ? Array.from({ length: object.count }, (_, i) => i) : [null];
    return instances.map((instance) => ({ ...own, instance }));
  });
  const total = (key: "vertices" | "indices"): number => pieces.reduce((sum, piece) => sum + piece[key].length, 0);
  const vertices = new Float32Array(total("vertices")),
    indices = new Uint32Array(total("indices")),
    tags = new Uint32Array(indices.length / 3);
  let vertex = 0,
    index = 0;
  pieces.forEach(({ object, instance, ...piece }, tag) => {
    const placed = vertices.subarray(3 * vertex, 3 * vertex + piece.vertices.length);
    placed.set(piece.vertices);
    let mirrors = instance !== null && transform(placed, object.instanceMatrix!.array.subarray(16 * instance));
    mirrors = mirrors !== transform(placed, object.matrixWorld.elements);
    // A mirror would turn the fronts of the triangles inward.
    piece.indices.forEach((corner, i) => (indices[index + i + (mirrors ? [0, 1, -1][i % 3] : 0)] = vertex + corner));
    tags.fill(tag, index / 3, (index += piece.indices.length) / 3);
    vertex += piece.vertices.length / 3;
  });
  return {
    mesh: new Mesh(vertices, indices, tags),
    tags: pieces.map(({ object, instance }) => ({ object, instance })),
  };
}
