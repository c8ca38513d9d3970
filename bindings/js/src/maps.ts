// Tiled and LDtk maps.
import { put, putText, readAll, record, records, u32 } from "./codecs.js";
import { wrongType } from "./errors.js";
import { type Files, each, layOut, owned, textsAt } from "./files.js";
import * as L from "./generated_layouts.js";
import { type MapArt, artAt } from "./map_art.js";
import { call, heap, scoped } from "./runtime.js";
import type { Shape } from "./shape.js";
import type { TileMap } from "./tile_map.js";
import type { Bounds, Rotation, TileRef, Vec2 } from "./types.js";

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
  /** Of an object, whatever its roles. It stands at `centre`, turned by `angle`. */
  shape: Shape | null;
  centre: Vec2;
  angle: Rotation;
}

/** One map of a Tiled world, or one level of an LDtk project. */
export interface MapLevel {
  name: string;
  /** Where in the world to put its body. */
  position: Vec2;
  bounds: Bounds;
  neighbours: string[];
  depth: number;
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

const USES = { ...L.ROLE, ...L.USES };

/** A use that is left out goes to what the map itself marks for it. */
export interface MapOptions extends Partial<Record<keyof typeof USES, readonly MapChoice[]>> {
  threshold?: number;
  level?: string;
  /** The path of a Tiled project or object types file, among the files. */
  project?: string;
  /** Also loads the images of the visible layers, which must be PNGs. */
  keepArt?: boolean;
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
  /** Null unless `keepArt` was set. */
  declare readonly art: MapArt | null;

  /** The tile or the object that a hit or an event names. */
  itemAt(ref: TileRef | null): MapItem | undefined {
    const objects = ref ? this.layers[ref.layer]?.objects : undefined;
    return ref && objects ? (objects.length > 0 ? objects[ref.cell.x] : this.tiles[ref.tile - 1]) : undefined;
  }

  findObject(name: string): MapItem | undefined {
    return this.layers.flatMap((layer) => layer.objects).find((object) => object.name === name);
  }
}

function propertiesAt(address: number): Properties {
  const listed = records(L.property, "properties_list", address);
  return new Map(
    listed.map(({ name, text, isNumber, number, flag }) => [name, { text, number: isNumber ? number : null, flag }]),
  );
}

function itemOf(found: L.MapItem | null): MapItem {
  const { items, count, stride } = found!.frames;
  return { ...found!, properties: propertiesAt(found!.properties), frames: readAll(L.mapFrame, items, count, stride) };
}

/** `objectAt` reads one of its objects. With none, it has none. */
function layerOf({ objectCount, extraLayerCount, ...found }: L.MapLayer, objectAt?: (i: number) => MapItem): MapLayer {
  return {
    ...found,
    groups: textsAt(found.groups),
    properties: propertiesAt(found.properties),
    solidMarks: textsAt(found.solidMarks),
    objects: objectAt ? each(objectCount, objectAt) : [],
    extraLayers: readAll(u32, found.extraLayers, extraLayerCount),
  };
}

function choiceOf(given: MapChoice, uses: number): L.MapChoice {
  const accept = given?.accept;
  if (typeof accept !== "function") return { ...given, uses };
  const fromC = (layer: number, item: number): boolean =>
    scoped(() => accept(layerOf(L.mapLayer.read(heap(), layer)), itemOf(L.mapItem.read(heap(), item))));
  return { ...given, uses, accept: fromC };
}

function putOptions(options: MapOptions): number {
  const rest: Record<string, unknown> = { ...options },
    choices = [];
  let marked = 0;
  for (const [name, uses] of Object.entries(USES)) {
    const chosen = rest[name] ?? null;
    delete rest[name];
    if (chosen === null) marked |= uses;
    else if (Array.isArray(chosen)) choices.push(...chosen.map((it) => choiceOf(it, uses)));
    else throw wrongType(name, "an array of choices", chosen);
  }
  return put(L.mapOptions, { ...rest, marked, choices }, "options");
}

/** @internal */
export function mapAt(map: number, hasArt = false): LoadedMap {
  const { layerCount, tileCount, ...found } = record(L.mapInfo, "map_get_info", map);
  return Object.assign(new LoadedMap(), found, {
    properties: propertiesAt(found.properties),
    art: hasArt ? artAt(map) : null,
    levels: textsAt(found.levels),
    neighbours: textsAt(found.neighbours),
    tiles: each(tileCount, (i) => itemOf(record(L.mapItem, "map_get_tile", map, i + 1))),
    layers: each(layerCount, (index) =>
      layerOf(record(L.mapLayer, "map_get_layer", map, index), (i) =>
        itemOf(record(L.mapItem, "map_get_object", map, index, i)),
      ),
    ),
  });
}

/** The levels of a Tiled world, or of one world of an LDtk project. Give one's name to loadMap() as its `level`. */
export function listLevels(path: string, files: Files, world = ""): MapLevel[] {
  return scoped(() => {
    const levels = owned("levels", (at) => call("list_levels", layOut(path, files), putText(world, "world"), at));
    return records(L.mapLevel, "levels_get_all", levels).map((level) => ({
      ...level,
      neighbours: scoped(() => textsAt(level.neighbours)),
    }));
  });
}

/** Reads a Tiled map or world, or an LDtk project. */
export function loadMap(path: string, files: Files, options: MapOptions = {}): LoadedMap {
  return scoped(() => {
    const map = owned("map", (at) => call("map_load", layOut(path, files), putOptions(options), at));
    return mapAt(map, options.keepArt);
  });
}
