// Mesh files.
import { bytesAt, putBytes } from "./arrays.js";
import { put, readAll, record, u32 } from "./codecs.js";
import { type Files, each, layOut, needFiles, owned, textsAt } from "./files.js";
import * as L from "./generated_layouts.js";
import { call, scoped } from "./runtime.js";
import type { Shape3 } from "./shape.js";
import type { Mesh } from "./shapes3.js";
import type { Bytes, MeshTag, ModelOptions, Quat, Vec3 } from "./types.js";

/** Where one of a file's lists of vertices went. A glTF has one for each primitive of each instance of a mesh. */
export interface VertexMap {
  node: number;
  mesh: number;
  primitive: number;
  /** Each vertex's index in the mesh, or 0xFFFFFFFF if no triangle uses it. */
  welded: Uint32Array;
}

/** A node of a glTF, which may be an empty one that only marks a place. */
export interface ModelNode {
  name: string;
  /** In the scene's frame. */
  position: Vec3;
  /** The same, with scale left out. */
  rotation: Quat;
}

export interface Model {
  mesh: Mesh;
  /** Indexed by the tag of a triangle or a hit. */
  tags: MeshTag[];
  /** Empty unless `mapVertices` was set. */
  vertexMaps: VertexMap[];
  /** Of a glTF, the first triangle of each instance of a mesh. */
  instances: number[];
  /** What to collide with: a compound of the file's collision marks, or if it has none, the mesh. */
  shape: Shape3;
  /** Of the node of each part of such a compound. */
  partNames: string[];
  /** Of a glTF, the nodes that were read, depth first. */
  nodes: ModelNode[];
  /** The first node of that name. */
  findNode(name: string): ModelNode | undefined;
}

function vertexMapOf({ welded, weldedCount, ...indices }: L.VertexMap): VertexMap {
  return { ...indices, welded: new Uint32Array(bytesAt(welded, 4 * weldedCount)) };
}

/** `name` is of the C function, and `source` gives its first arguments. */
function readModel(name: string, source: () => number[], options: ModelOptions): Model {
  needFiles();
  return scoped(() => {
    const model = owned("model", (at) => call(name, ...source(), put(L.meshOptions, options, "options"), at)),
      info = record(L.modelInfo, "model_get_info", model),
      nodes = each(info.nodeCount, (i) => record(L.modelNode, "model_get_node", model, i));
    return {
      mesh: info.mesh as Mesh,
      tags: each(info.tagCount, (tag) => record(L.meshTag, "model_get_tag", model, tag)),
      vertexMaps: each(info.vertexMapCount, (i) => vertexMapOf(record(L.vertexMap, "model_get_vertex_map", model, i))),
      instances: readAll(u32, info.instances, info.instanceCount),
      shape: info.shape,
      partNames: textsAt(info.partNames),
      nodes,
      findNode: (wanted) => nodes.find((node) => node.name === wanted),
    };
  });
}

/** Reads OBJ, STL, GLB, or a glTF that holds its own buffers. */
export function decodeMesh(bytes: Bytes, options: ModelOptions = {}): Model {
  return readModel("model_decode", () => putBytes(bytes, "bytes"), options);
}

/** The same, where a glTF's buffers are files of their own. */
export function loadMesh(path: string, files: Files, options: ModelOptions = {}): Model {
  return readModel("model_load", () => [layOut(path, files)], options);
}
