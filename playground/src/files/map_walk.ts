// A visitor's own map, to walk in, with its layers to tick as solid.
import { type Id, type LoadedMap, type MapLayer, type MapOptions, type Vec2, World, loadMap } from "carom";

import { element, report } from "../dom.js";
import { Runner } from "../runner.js";
import { Sketch, usualColour } from "../sketch.js";
import { ARROWS, COLOURS, JUMP, type Pen, type Pinch, type Readings, type Size, type Stage } from "../stage.js";
import { Ticker, clamp, counted } from "../stage.js";
import { View, middleOf } from "../view.js";
import { Backdrop } from "./backdrop.js";
import { type Lender, nameOf } from "./lender.js";

/** The side of a cell, or of a small tile if it has no cells. */
function cellSideOf({ layers, shape }: LoadedMap): number {
  const grids = shape.layers.filter((_, i) => layers[i].count > 0 && layers[i].objects.length === 0);
  const sides = grids.map(({ columnStep: a, rowStep: b }) => Math.sqrt(Math.abs(a.x * b.y - a.y * b.x)));
  return clamp(sides.length > 0 ? Math.min(...sides) : 32, 4, 256);
}

export class MapWalk implements Stage {
  readonly title: string;
  readonly hint =
    "Walk with the arrows. Switch gravity on for a map that is seen from the side, and jump with space. " +
    "Click or tap to go somewhere, drag to look round, and scroll or pinch to zoom.";
  readonly legend = { you: COLOURS.hot, solid: COLOURS.cool, "one-way": COLOURS.gold, trigger: COLOURS.green };
  readonly controls = [...ARROWS, JUMP, { name: "gravity", label: "Gravity", keys: ["KeyG"] }];
  readonly code = `const map = loadMap(path, files,
  { solid: [{ layers: ["Walls"] }] });
world.add({ shape: map.shape, isStatic: true });

const move = world.moveAndSlide(hero, by);
world.setPosition(hero, move.position);`;
  readonly options: HTMLElement[];
  readonly #world = new World();
  readonly #ticker = new Ticker();
  /** Whether each layer that the visitor has clicked on is solid. The rest go by the map's marks. */
  readonly #ticks = new Map<string, boolean>();
  readonly #body: Id;
  readonly #hero: Runner;
  readonly #view: View;
  readonly #backdrop: Backdrop;
  readonly #artCount: number;
  readonly #cell: number;
  #map: LoadedMap;
  #sketch: Sketch | undefined;
  #start: Vec2;
  #follows = true;

  constructor(
    private readonly path: string,
    private readonly read: Lender["read"],
    private readonly project: string | undefined,
  ) {
    const map = (this.#map = loadMap(path, read, { project, keepArt: true })),
      cell = (this.#cell = cellSideOf(map));
    this.title = nameOf(path);
    this.#backdrop = new Backdrop(map.art!);
    this.#artCount = map.art!.tiles.length;
    this.#view = new View({ min: { x: 0, y: 0 }, max: { x: 18 * cell, y: 16 * cell } }, 1);
    this.#body = this.#world.add({ shape: map.shape, isStatic: true });
    const marked = map.layers
      .flatMap(({ objects }) => objects)
      .find(({ name, type }) => /^(start|spawn|player|hero)/i.test(name || type));
    this.#start = marked ? middleOf(marked.bounds) : middleOf(map.bounds);
    this.#hero = new Runner(this.#world, this.#start, cell / 16);
    this.#hero.hasGravity = map.layers.some(({ name, solidCount }) => solidCount > 0 && /platform/i.test(name));
    this.#goNear(this.#start);
    this.options = [
      ...this.#tickBoxes(),
      ...map.art!.missing.slice(0, 20).map((cause) => element("p", {}, `Not drawn: ${cause}`)),
    ];
  }

  /** The levels of a world have the same layers, and are their groups. */
  #labelOf({ groups, name }: MapLayer): string {
    return [...(this.#map.levels.length > 0 ? [] : groups), name].join("/");
  }

  get #solidCount(): number {
    return this.#map.layers.reduce((sum, layer) => sum + layer.solidCount, 0);
  }

  #tickBoxes(): HTMLElement[] {
    const totals = new Map<string, { count: number; solid: number }>();
    for (const layer of this.#map.layers.filter(({ count }) => count > 0)) {
      const { count = 0, solid = 0 } = totals.get(this.#labelOf(layer)) ?? {};
      totals.set(this.#labelOf(layer), { count: count + layer.count, solid: solid + layer.solidCount });
    }
    const boxes = Array.from(totals, ([label, { count, solid }]) => {
      const box = element("input", { type: "checkbox", checked: solid > 0, indeterminate: solid > 0 && solid < count });
      box.onchange = () => {
        const before = new Map(this.#ticks);
        try {
          this.#reload(before.set(label, box.checked));
          this.#ticks.set(label, box.checked);
        } catch (error) {
          box.checked = !box.checked;
          report(error);
        }
      };
      return element("label", {}, box, label || "(no name)");
    });
    const advice =
      this.#solidCount > 0 ? "Solid layers:" : "This map marks nothing as solid. Tick the layers that are:";
    return [element("strong", {}, advice), ...boxes];
  }

  #reload(ticks: Map<string, boolean>): void {
    const asMarked = { marked: true, accept: (layer: MapLayer) => ticks.get(this.#labelOf(layer)) !== false },
      ticked = { optional: true, accept: (layer: MapLayer) => ticks.get(this.#labelOf(layer)) === true };
    const options: MapOptions = { project: this.project, solid: [asMarked, ticked], oneWay: [asMarked] },
      map = loadMap(this.path, this.read, options);
    this.#map.shape.close();
    this.#world.setShape(this.#body, (this.#map = map).shape);
    this.#sketch = undefined;
    this.#goNear(this.#hero.position);
  }

  /** To the nearest free place along a spiral, if there is one. With gravity, it must have ground below. */
  #goNear(wanted: Vec2): void {
    const { shape } = this.#world.body(this.#hero.id),
      filter = { role: "solid", ignore: [this.#hero.id] } as const;
    const needsGround = this.#hero.hasGravity && this.#solidCount > 0;
    this.#start = wanted;
    for (let i = 0; i < 20_000; ++i) {
      const radius = 0.4 * this.#cell * Math.sqrt(i),
        place = { x: wanted.x + radius * Math.cos(2.4 * i), y: wanted.y + radius * Math.sin(2.4 * i) };
      const { min, max } = this.#map.bounds;
      if (i > 0 && (place.x < min.x || place.x > max.x || place.y < min.y || place.y > max.y)) continue;
      if (this.#world.findTouching(shape, place, filter).length > 0) continue;
      if (needsGround && !this.#world.sweep(shape, place, { x: 0, y: max.y - place.y }, filter)) continue;
      this.#start = place;
      break;
    }
    this.#hero.place(this.#start);
  }

  frame(pen: Pen, size: Size, seconds: number, held: ReadonlySet<string>): Readings {
    const hero = this.#hero,
      view = this.#view,
      { bounds } = this.#map;
    this.#ticker.run(seconds, () => hero.tick(held));
    if (hero.hasGravity && hero.position.y > bounds.max.y + 12 * this.#cell) hero.place(this.#start);
    if ((this.#follows ||= held.size > 0)) {
      const { x, y } = hero.position,
        room = 2 * this.#cell;
      const min = { x: Math.min(bounds.min.x, x - room), y: Math.min(bounds.min.y, y - room) },
        max = { x: Math.max(bounds.max.x, x + room), y: Math.max(bounds.max.y, y + room) };
      view.follow(hero.position, { min, max }, size);
    }
    view.apply(pen, size);
    this.#sketch ??= new Sketch(this.#world, (style) => {
      if (style.body === this.#body) return usualColour({ ...style, isStatic: false, touching: false });
    });
    this.#backdrop.paint(pen, view, this.#sketch);
    hero.paint(pen);
    return {
      ...hero.readings(({ tile }) => this.#map.layers[tile?.layer ?? -1]?.name || "the floor"),
      Solid: counted(this.#solidCount),
      "Tiles of art": counted(this.#artCount),
      Gravity: hero.hasGravity ? "on" : "off",
      Zoom: view.reading,
    };
  }

  act(control: string): void {
    this.#hero.act(control);
    if (control !== "gravity") return;
    this.#hero.hasGravity = !this.#hero.hasGravity;
    this.#hero.place(this.#hero.position);
  }

  point(_at: Vec2, by: Vec2): void {
    if (by.x || by.y) this.#follows = false;
    this.#view.pan(by);
  }

  release(at: Vec2, isTap: boolean): void {
    if (isTap) this.#goNear(this.#view.toWorld(at));
  }

  pinch(pinch: Pinch): void {
    this.#view.pinch(pinch);
  }

  close(): void {
    this.#world.close();
    this.#map.shape.close();
  }
}
