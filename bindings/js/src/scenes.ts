// Scene files.
import { idsAt } from "./arrays.js";
import { BallSimulation } from "./balls.js";
import { answer, put, putText, readAll, record, tuple, u32, whole } from "./codecs.js";
import { wrongType } from "./errors.js";
import { type Files, layOut, needFiles, textsAt } from "./files.js";
import { body, body3, meshOptions, meshTag, sceneGroup, sceneInfo } from "./generated_layouts.js";
import { Handle } from "./handle.js";
import { type LoadedMap, mapAt } from "./maps.js";
import { allocate, call, defer, loaded, scoped } from "./runtime.js";
import type { Body, Body3, Bounds, MeshTag, ModelOptions, SceneGroup, Vec2, Vec3 } from "./types.js";
import type { World } from "./world.js";
import type { World3 } from "./world3.js";
import { WorldBase, checkRoom } from "./world_base.js";

/** A scene file's content. Each body's user data is its index. */
export class Scene<AnyBody, AnyWorld extends WorldBase> {
  readonly #handle: Handle;
  readonly #isFlat: boolean;
  readonly names: string[];
  /** Indices of bodies that never pair. */
  readonly ignored: number[][];
  readonly groups: SceneGroup[];
  readonly activeRegion: Bounds<AnyWorld extends World3 ? Vec3 : Vec2> | null;
  /** If there is one, it is also the last of the bodies. */
  readonly map: LoadedMap | null;

  /** @internal */
  constructor(scene: number) {
    this.#handle = new Handle(scene, "scene_destroy");
    const found = record(sceneInfo, "scene_get_info", scene);
    this.#isFlat = found.dimensions === 2;
    this.names = textsAt(found.names);
    this.ignored = readAll(tuple(u32, 2), found.ignored, found.ignoredCount);
    this.groups = Array.from({ length: found.groupCount }, (_, i) => record(sceneGroup, "scene_get_group", scene, i));
    this.activeRegion = (found.activeRegion ?? found.activeRegion3) as typeof this.activeRegion;
    this.map = found.map ? mapAt(found.map) : null;
  }

  body(index: number): AnyBody {
    return scoped(() =>
      record<unknown>(
        this.#isFlat ? body : body3,
        this.#isFlat ? "scene_get_body" : "scene3_get_body",
        this.#handle.read(),
        whole(index, "index"),
      ),
    ) as AnyBody;
  }

  /** In 3D, what a hit's tag means on the body with this index. */
  tag(index: number, tag: number): MeshTag {
    return scoped(() =>
      record(meshTag, "scene3_get_tag", this.#handle.read(), whole(index, "index"), whole(tag, "tag")),
    );
  }

  /** In 3D, the names of the parts of the body with this index, if it was made from a file's collision marks. */
  partNames(index: number): string[] {
    return scoped(() => textsAt(answer(u32, "scene3_get_part_names", this.#handle.read(), whole(index, "index"))));
  }

  /** Adds the bodies and ignored pairs, applies the groups and any active region, and gives the bodies' ids. */
  addTo(world: AnyWorld): Float64Array {
    if (!((world as unknown) instanceof WorldBase)) throw wrongType("world", "a world", world);
    return scoped(() => {
      const count = this.names.length,
        ids = allocate(8 * count);
      checkRoom(world.size + count);
      world.edit("world_add_scene", () => [this.#handle.read(), ids, count]);
      return idsAt(ids, count);
    });
  }

  /** Frees its memory now, and not whenever it is collected. */
  close(): void {
    this.#handle.close();
  }
}

/** A map or a PNG is read as a scene of one body. */
export function loadScene(path: string, files: Files): Scene<Required<Body>, World> {
  return scoped(() => new Scene(answer(u32, "scene_load", layOut(path, files))));
}

/** A mesh file is read as a scene of one body. */
export function loadScene3(path: string, files: Files, options: ModelOptions = {}): Scene<Required<Body3>, World3> {
  return scoped(() => new Scene(answer(u32, "scene3_load", layOut(path, files), put(meshOptions, options, "options"))));
}

/** The text of a scene file that needs no other. */
export function saveScene(source: World | World3 | BallSimulation): string {
  needFiles();
  const path = "/tmp/saved-scene.json",
    { FS } = loaded();
  return scoped(() => {
    if (source instanceof BallSimulation) call("balls_save_scene", source.reading(), putText(path, "path"));
    else if (source instanceof WorldBase) call("world_save_scene", source.reading(), putText(path, "path"));
    else throw wrongType("source", "a world or a simulation", source);
    defer(() => FS.unlink(path));
    return FS.readFile(path, { encoding: "utf8" });
  });
}
