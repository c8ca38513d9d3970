// Makes a stage of the files that a visitor brings.
import { Circle, type LoadedMap, type Mask, World, loadMap, loadScene, loadScene3 } from "carom";

import { Range } from "./range.js";
import { type Stage, counted } from "./stage.js";
import { Workbench } from "./workbench.js";

const MOST_BYTES = 256 * 2 ** 20;

interface Dropped {
  name: string;
  bytes: Uint8Array;
  text: string;
}

/** A browser gives names without folders, so each file is also put wherever another file's path looks for it. */
function arranged(dropped: Dropped[], main: Dropped): Map<string, Uint8Array> {
  const byName = new Map(dropped.map((file) => [file.name.toLowerCase(), file]));
  const placed = new Map([[main.name, main]]);
  for (const [path, { text }] of placed) {
    for (const [, written] of text.matchAll(/["']([^"'<>\r\n]{1,300}\.\w{2,5}) *["']/g)) {
      const steps = path.split("/").slice(0, -1);
      for (const step of written
        .trim()
        .replaceAll("%20", " ")
        .split(/[\\/]+/)) {
        if (step === "..") steps.pop();
        else if (step && step !== ".") steps.push(step);
      }
      const file = byName.get(steps.at(-1)?.toLowerCase() ?? "");
      if (file && steps.length < 12 && placed.size < 4096) placed.set(steps.join("/"), file);
    }
  }
  return new Map(
    [...dropped.map((file) => [file.name, file] as const), ...placed].map(([path, { bytes }]) => [path, bytes]),
  );
}

function showMap(name: string, files: Map<string, Uint8Array>): Stage {
  const solidCount = (map: LoadedMap): number => map.layers.reduce((sum, layer) => sum + layer.solidCount, 0);
  const marked = loadMap(name, files),
    isMarked = solidCount(marked) > 0;
  const map = isMarked ? marked : loadMap(name, files, { solid: [{ accept: () => true }] });
  const { min, max } = map.bounds,
    world = new World();
  const position = { x: (min.x + max.x) / 2, y: (min.y + max.y) / 2 };
  world.addMany([
    { shape: map.shape, isStatic: true },
    { shape: new Circle((max.x - min.x) / 60), position },
  ]);
  const solid = isMarked ? counted(solidCount(map)) : "none is marked, so all is shown";
  return new Workbench(world, { File: name, Solid: solid });
}

function showImages(images: Dropped[]): Stage {
  const world = new World();
  let left = 0,
    solid = 0;
  for (const { name, bytes } of images) {
    const { shape } = loadScene(name, { [name]: bytes }).body(0),
      { width, solidCount } = shape as Mask;
    world.add({ shape, position: { x: left + width / 2, y: 0 } });
    left += 1.1 * width;
    solid += solidCount;
  }
  return new Workbench(world, { File: images.map(({ name }) => name).join(", "), "Solid pixels": counted(solid) });
}

export async function stageOf(given: File[]): Promise<Stage> {
  if (given.reduce((sum, file) => sum + file.size, 0) > MOST_BYTES)
    throw new Error("the files pass the limit of 256 MiB");
  const dropped = await Promise.all(
    given.map(async (file) => {
      const bytes = new Uint8Array(await file.arrayBuffer());
      // These name no other file, and may be large.
      const isLeaf = /\.(png|bin|stl|obj|jpe?g)$/i.test(file.name);
      return { name: file.name, bytes, text: isLeaf ? "" : await file.text() };
    }),
  );
  const named = (pattern: RegExp): Dropped[] => dropped.filter(({ name }) => pattern.test(name));
  const json = (pattern: RegExp): Dropped[] => named(/\.json$/i).filter(({ text }) => pattern.test(text));
  const scenes = json(/"(bodies|map)"\s*:/),
    images = named(/\.png$/i),
    meshes = named(/\.(obj|gltf|glb|stl)$/i);
  const maps = [...named(/\.(tmx|tmj|ldtk)$/i), ...json(/"(layers|levels)"\s*:/).filter((it) => !scenes.includes(it))];
  const main = [...scenes, ...maps, ...meshes, ...named(/\.json$/i)].at(0);
  if (!main && images.length > 0) return showImages(images);
  if (!main) throw new Error(`${given[0].name} is not a PNG, a Tiled or LDtk map, a mesh or a scene`);

  const files = arranged(dropped, main),
    facts = { File: main.name };
  if (maps.includes(main)) return showMap(main.name, files);
  if (meshes.includes(main) || /"dimensions"\s*:\s*3/.test(main.text))
    return new Range(loadScene3(main.name, files), facts);
  const world = new World();
  loadScene(main.name, files).addTo(world);
  return new Workbench(world, facts);
}
