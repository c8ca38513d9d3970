// Mesh files.
import { putBytes } from "./arrays.js";
import { record, struct, text, u32 } from "./codecs.js";
import { type Files, layOut, owned } from "./files.js";
import { call, scoped } from "./runtime.js";
import { shape3 } from "./shape_layouts.js";
import type { Mesh } from "./shapes3.js";
import type { Bytes } from "./types.js";

/** Where in its file a triangle came from. `name` joins the other three. */
export interface MeshTag {
  object: string;
  group: string;
  material: string;
  name: string;
}
export interface Model {
  mesh: Mesh;
  /** Indexed by the tag of a triangle or a hit. */
  tags: MeshTag[];
}

/** @internal */
export const meshTag = struct<MeshTag>({ object: text, group: text, material: text, name: text });
const info = struct<{ mesh: Mesh; length: number }>({ mesh: shape3, length: u32 });

function modelAt(model: number): Model {
  const { mesh, length } = record(info, "model_get_info", model);
  return { mesh, tags: Array.from({ length }, (_, tag) => scoped(() => record(meshTag, "model_get_tag", model, tag))) };
}

/** Reads OBJ, STL, GLB, or a glTF that holds its own buffers. */
export function decodeMesh(bytes: Bytes): Model {
  return scoped(() => modelAt(owned("model", (at) => call("model_decode", ...putBytes(bytes, "bytes"), 0, at))));
}

/** The same, where a glTF's buffers are files of their own. */
export function loadMesh(path: string, files: Files): Model {
  return scoped(() => modelAt(owned("model", (at) => call("model_load", layOut(path, files), 0, at))));
}
