// Mesh files.
import { putBytes } from "./arrays.js";
import { record } from "./codecs.js";
import { type Files, layOut, owned } from "./files.js";
import { meshTag, modelInfo } from "./generated_layouts.js";
import { call, scoped } from "./runtime.js";
import type { Mesh } from "./shapes3.js";
import type { Bytes, MeshTag } from "./types.js";

export interface Model {
  mesh: Mesh;
  /** Indexed by the tag of a triangle or a hit. */
  tags: MeshTag[];
}

function modelAt(model: number): Model {
  const { mesh, tagCount: length } = record(modelInfo, "model_get_info", model);
  return {
    mesh: mesh as Mesh,
    tags: Array.from({ length }, (_, tag) => scoped(() => record(meshTag, "model_get_tag", model, tag))),
  };
}

/** Reads OBJ, STL, GLB, or a glTF that holds its own buffers. */
export function decodeMesh(bytes: Bytes): Model {
  return scoped(() => modelAt(owned("model", (at) => call("model_decode", ...putBytes(bytes, "bytes"), 0, at))));
}

/** The same, where a glTF's buffers are files of their own. */
export function loadMesh(path: string, files: Files): Model {
  return scoped(() => modelAt(owned("model", (at) => call("model_load", layOut(path, files), 0, at))));
}
