// The files that a visitor has brought: which to show, and what became of the rest.
import { type CaromError, loadScene, loadScene3 } from "carom";

import { choiceField, element, find, foldedList } from "../dom.js";
import { showModel } from "../space/model.js";
import type { Stage } from "../stage.js";
import { Workbench } from "../workbench.js";
import { type Sheet, showImages } from "./images.js";
import { Lender, folderOf, nameOf } from "./lender.js";
import { MapWalk } from "./map_walk.js";
import { type Arrival, checkLimits } from "./unpack.js";

/** In the order in which they are offered. */
const KINDS = ["scene", "scene3", "map", "model", "image"] as const;
type Kind = (typeof KINDS)[number];
const IMAGES = "The images";
const UNCUT: Sheet = { width: 0, height: 0, margin: 0, spacing: 0 };

function kindOf(path: string, bytes: Uint8Array): Kind | undefined {
  if (/\.(tmx|tmj|world|ldtk)$/i.test(path)) return "map";
  if (/\.(obj|gltf|glb|stl)$/i.test(path)) return "model";
  if (/\.png$/i.test(path)) return "image";
  if (!/\.json$/i.test(path)) return undefined;
  try {
    const { bodies, map, balls, dimensions, layers, levels, worlds } = JSON.parse(new TextDecoder().decode(bytes));
    if (bodies || map || balls) return dimensions === 3 ? "scene3" : "scene";
    return layers || levels || worlds ? "map" : undefined;
  } catch {
    // The loader says what is wrong with it.
    return "scene";
  }
}

export class Dropped {
  onEmptied = (): void => {};
  #files = new Map<string, Uint8Array>();
  #kinds = new Map<string, Kind | undefined>();
  #lender = new Lender(this.#files);
  #shown = "";
  #sheet = { ...UNCUT };
  #walks: boolean | undefined;

  /** `show` has the page call open(). */
  constructor(private readonly show: () => void) {}

  get isEmpty(): boolean {
    return this.#files.size === 0;
  }

  #ofKind(kind: Kind): string[] {
    return [...this.#files.keys()].filter((path) => this.#kinds.get(path) === kind).sort();
  }

  get #choices(): string[] {
    const images = this.#ofKind("image").length > 0 ? [IMAGES] : [];
    return [...KINDS.slice(0, -1).flatMap((kind) => this.#ofKind(kind)), ...images];
  }

  /** A file takes the place of an earlier one of its path. */
  add(arrivals: Arrival[]): void {
    const fresh = new Map<string, Uint8Array>();
    for (const [path, bytes] of arrivals) {
      if (fresh.has(path)) throw new Error(`Two of those files are called ${path}. Drop the folder that holds both.`);
      fresh.set(path, bytes);
    }
    const all = new Map([...this.#files, ...fresh]);
    checkLimits(
      all.size,
      [...all.values()].reduce((sum, { length }) => sum + length, 0),
    );
    this.#files = all;
    for (const [path, bytes] of fresh) this.#kinds.set(path, kindOf(path, bytes));

    const { used, missing } = this.#lender,
      lender = new Lender(all),
      wanted = new Set([...used.values(), ...missing.keys()].flatMap((path) => lender.matches(path)));
    // What is shown stays if these files are for it, unless they bring something else to show.
    const isForShown = this.#shown !== IMAGES && [...fresh.keys()].some((path) => wanted.has(path));
    const hasImages = !isForShown && this.#ofKind("image").some((path) => fresh.has(path));
    const newest = this.#choices.find((path) => (path === IMAGES ? hasImages : fresh.has(path) && !wanted.has(path)));
    this.#choose(newest && !(isForShown && missing.size > 0) ? newest : this.#shown);
  }

  #choose(path: string): void {
    if (path !== this.#shown) this.#walks = undefined;
    this.#shown = path;
    this.show();
  }

  /** The Tiled project in the nearest folder above a map, or else the only one. */
  #projectOf(map: string): string | undefined {
    const all = [...this.#files.keys()].filter((path) => /(\.tiled-project|(^|\/)objecttypes\.xml)$/i.test(path));
    const above = all.filter((path) => map.startsWith(folderOf(path)));
    return above.sort((a, b) => folderOf(b).length - folderOf(a).length)[0] ?? (all.length === 1 ? all[0] : undefined);
  }

  #stageOf(path: string, { read }: Lender): Stage {
    const title = nameOf(path);
    switch (path === IMAGES ? "image" : this.#kinds.get(path)) {
      case "image":
        return showImages(this.#ofKind("image"), read, this.#sheet, this.show);
      case "scene":
        return Workbench.of(title, loadScene(path, read));
      case "map":
        return new MapWalk(path, read, this.#projectOf(path));
      case "scene3":
      case "model":
        return showModel(title, loadScene3(path, read), this.#walks, (walks) => {
          this.#walks = walks;
          this.show();
        });
      case undefined:
        throw new Error(
          `There is nothing to show in ${[...this.#files.keys()].slice(0, 5).join(", ")}. ` +
            "Drop a PNG, a Tiled or LDtk map, an OBJ, STL or glTF model, or a scene. What you have dropped is kept.",
        );
    }
  }

  open(): Stage {
    const lender = (this.#lender = new Lender(this.#files));
    try {
      return this.#stageOf(this.#shown, lender);
    } catch (error) {
      if (lender.missing.size === 0 || (error as CaromError).code !== "file_error") throw error;
      throw new Error([`${this.#shown} lacks the files below. ${lender.advice}`, ...lender.missingList].join("\n"));
    } finally {
      this.#describe(lender);
    }
  }

  #describe({ used, missingList, advice }: Lender): void {
    const choices = this.#choices,
      moved = [...used].filter(([file, path]) => file !== path).map(([file, path]) => `${file} for ${path}`);
    const forget = (): void => {
      this.#lender = new Lender((this.#files = new Map()));
      this.#kinds.clear();
      this.#shown = "";
      this.#sheet = { ...UNCUT };
      this.onEmptied();
    };
    find("#dropped").replaceChildren(
      ...(choices.length > 1 ? [choiceField("Show", choices, this.#shown, (path) => this.#choose(path))] : []),
      ...foldedList("Missing", missingList, true),
      ...(missingList.length > 0 ? [element("p", {}, advice)] : []),
      ...foldedList("Taken from another path", moved),
      ...foldedList("Not used", [...this.#files.keys()].filter((path) => !used.has(path)).sort()),
      element("button", { onclick: forget }, "Forget these files"),
    );
  }
}
