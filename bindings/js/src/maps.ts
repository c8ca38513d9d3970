// Tiled and LDtk maps.
import {
  type Codec,
  bool,
  counted,
  f64,
  i32,
  mapped,
  pointer,
  put,
  readAll,
  record,
  records,
  settings,
  struct,
  text,
  tuple,
  u8,
  u16,
  u32,
} from "./codecs.js";
import { wrongType } from "./errors.js";
import { type Files, layOut, owned, textsAt } from "./files.js";
import { bounds, callback, list, vec2 } from "./layouts.js";
import { call, heap, scoped, trampoline } from "./runtime.js";
import { shape } from "./shape_layouts.js";
import type { TileMap } from "./tile_map.js";
import type { Bounds, TileRef, Vec2 } from "./types.js";

export interface Property {
  text: string;
  number: number | null;
  flag: boolean;
}
export type Properties = ReadonlyMap<string, Property>;

/** A kind of tile, an IntGrid value, an object or an entity. */
export interface MapItem {
  isObject: boolean;
  id: number;
  name: string;
  type: string;
  tileset: string;
  properties: Properties;
  position: Vec2;
  bounds: Bounds;
  frames: { tile: number; milliseconds: number }[];
}

export interface MapLayer {
  name: string;
  groups: string[];
  properties: Properties;
  solidMarks: string[];
  objects: MapItem[];
  count: number;
  solidCount: number;
  opaqueCount: number;
  triggerCount: number;
  /** Indices of the layers that hold the further parts of its tiles and objects. */
  extraLayers: number[];
  isExtra: boolean;
}

/** Takes the tiles and objects that pass every member that is set. */
export interface MapChoice {
  layers?: readonly string[];
  properties?: readonly string[];
  names?: readonly string[];
  tilesets?: readonly string[];
  ids?: readonly { first: number; last: number }[];
  accept?: (layer: MapLayer, item: MapItem) => boolean;
  marked?: boolean;
  /** It may name what the map lacks, and take nothing. */
  optional?: boolean;
}

const USES = { solid: 1, opaque: 2, trigger: 4, oneWay: 256, pixelPerfect: 512 };

/** A use that is left out goes to what the map itself marks for it. */
export interface MapOptions extends Partial<Record<keyof typeof USES, readonly MapChoice[]>> {
  threshold?: number;
  level?: string;
  /** The path of a Tiled project or object types file, among the files. */
  project?: string;
}

export class LoadedMap {
  declare readonly shape: TileMap;
  declare readonly layers: MapLayer[];
  /** Tile number n is at index n - 1. */
  declare readonly tiles: MapItem[];
  declare readonly properties: Properties;
  declare readonly bounds: Bounds;
  declare readonly levels: string[];
  declare readonly neighbours: string[];

  /** The tile or the object that a hit or an event names. */
  itemAt(ref: TileRef | null): MapItem | undefined {
    const objects = ref ? this.layers[ref.layer]?.objects : undefined;
    return ref && objects ? (objects.length > 0 ? objects[ref.cell.x] : this.tiles[ref.tile - 1]) : undefined;
  }

  findObject(name: string): MapItem | undefined {
    return this.layers.flatMap((layer) => layer.objects).find((object) => object.name === name);
  }
}

const lent = <Out>(open: (address: number) => Out): Codec<Out, never> => pointer<Out, never>(open, () => 0);

const property = struct<{ number: number; name: string; text: string; isNumber: boolean; flag: boolean }>({
  number: f64,
  name: text,
  text,
  isNumber: bool,
  flag: bool,
});
const properties = lent(
  (address) =>
    new Map(
      records(property, "properties_list", address).map((it) => [
        it.name,
        { text: it.text, number: it.isNumber ? it.number : null, flag: it.flag },
      ]),
    ),
);
const texts = lent(textsAt),
  frame = struct({ tile: u16, milliseconds: i32 });
const item = struct<MapItem>({
  _found: bool,
  isObject: bool,
  id: u32,
  name: text,
  type: text,
  tileset: text,
  properties,
  position: vec2,
  bounds,
  frames: mapped(
    list,
    ({ items, count, stride }) => readAll(frame, items, count, stride),
    (it: never) => it,
  ),
});
const layer = struct<Omit<MapLayer, "objects"> & { objects: number }>({
  name: text,
  groups: texts,
  properties,
  solidMarks: texts,
  objects: u32,
  count: u32,
  solidCount: u32,
  opaqueCount: u32,
  triggerCount: u32,
  extraLayers: mapped(
    tuple(u32, 2),
    ([first, count]) => readAll(u32, first, count),
    (it: never) => it,
  ),
  isExtra: bool,
});
const info = struct<{ layers: number; tiles: number }>({
  shape,
  properties,
  levels: texts,
  layers: u32,
  tiles: u32,
  bounds,
  neighbours: texts,
});

const names = counted(text);
const choice = settings<unknown, MapChoice & { uses: number }>("map_choice", {
  uses: u32,
  layers: names,
  properties: names,
  names,
  tilesets: names,
  ids: counted(struct({ first: u32, last: u32 })),
  accept: callback(
    trampoline("iiii", (accept: Required<MapChoice>["accept"], shown: number, asked: number) =>
      scoped(() => accept({ ...layer.read(heap(), shown), objects: [] }, item.read(heap(), asked))),
    ),
  ),
  marked: bool,
  _padding: tuple(u8, 3),
  optional: bool,
});
const mapOptions = settings<object>("map_options", {
  marked: u32,
  choices: counted(choice),
  level: text,
  project: text,
  _allocator: u32,
  threshold: i32,
});

function putOptions(options: MapOptions): number {
  const rest: Record<string, unknown> = { ...options },
    choices = [];
  let marked = 0;
  for (const [name, uses] of Object.entries(USES)) {
    const chosen = rest[name] ?? null;
    delete rest[name];
    if (chosen === null) marked |= uses;
    else if (Array.isArray(chosen)) choices.push(...chosen.map((it) => ({ ...it, uses })));
    else throw wrongType(name, "an array of choices", chosen);
  }
  return put(mapOptions, { ...rest, marked, choices }, "options");
}

/** @internal */
export function mapAt(map: number): LoadedMap {
  const { layers, tiles, ...rest } = record(info, "map_get_info", map);
  const each = <T>(length: number, read: (i: number) => T): T[] =>
    Array.from({ length }, (_, i) => scoped(() => read(i)));
  return Object.assign(new LoadedMap(), rest, {
    tiles: each(tiles, (i) => record(item, "map_get_tile", map, i + 1)),
    layers: each(layers, (index) => {
      const found = record(layer, "map_get_layer", map, index);
      return { ...found, objects: each(found.objects, (i) => record(item, "map_get_object", map, index, i)) };
    }),
  });
}

/** Reads a Tiled map or an LDtk project. */
export function loadMap(path: string, files: Files, options: MapOptions = {}): LoadedMap {
  return scoped(() => mapAt(owned("map", (at) => call("map_load", layOut(path, files), putOptions(options), at))));
}
