// PNGs, whole or cut into frames, laid out to drag against each other.
import { Mask, World, loadScene } from "carom";

import { element, foldedList, numberField } from "../dom.js";
import { counted } from "../stage.js";
import { Workbench } from "../workbench.js";
import { type Lender, nameOf } from "./lender.js";

const MOST_SHOWN = 1000;

/** A frame's side of 0 is the image's. */
export type Sheet = Record<"width" | "height" | "margin" | "spacing", number>;

function framesOf(name: string, mask: Mask, { width, height, margin, spacing }: Sheet): { name: string; mask: Mask }[] {
  const across = width || mask.width,
    down = height || mask.height;
  if (!(width || height) || across + margin > mask.width || down + margin > mask.height) return [{ name, mask }];
  // Past the limit, a fine cut of a large sheet would only take time.
  const rows = Math.ceil((8 * MOST_SHOWN * (across + spacing)) / mask.width),
    top = mask.cropped({
      x: 0,
      y: 0,
      width: mask.width,
      height: Math.min(mask.height, margin + rows * (down + spacing)),
    });
  const frames = top.cut(across, down, { margin, spacing });
  for (const whole of [mask, top]) whole.close();
  return frames.map((frame, i) => ({ name: `${name}, frame ${i}`, mask: frame }));
}

/** The fields change `sheet`, and then call `show`. */
export function showImages(paths: string[], read: Lender["read"], sheet: Sheet, show: () => void): Workbench {
  const faults: string[] = [];
  const all = paths.flatMap((path) => {
    try {
      const scene = loadScene(path, read),
        { shape } = scene.body(0);
      scene.close();
      return framesOf(nameOf(path), shape as Mask, sheet);
    } catch (error) {
      faults.push((error as Error).message);
      return [];
    }
  });
  if (all.length === 0) throw new Error(faults.join("\n"));
  const solid = all.filter(({ mask }) => mask.solidCount > 0),
    shown = (solid.length > 0 ? solid : all).slice(0, MOST_SHOWN);
  const world = new World(),
    rowWidth = 1.6 * Math.sqrt(shown.reduce((sum, { mask }) => sum + mask.width * mask.height, 0));
  let left = 0,
    top = 0,
    bottom = 0;
  for (const { mask } of shown) {
    if (left > rowWidth) [left, top] = [0, bottom];
    world.add({ shape: mask, position: { x: left + mask.width / 2, y: top + mask.height / 2 } });
    left += Math.ceil(1.15 * mask.width);
    bottom = Math.max(bottom, top + Math.ceil(1.15 * mask.height));
  }
  for (const { mask } of all) mask.close();

  const title = paths.length === 1 ? nameOf(paths[0]) : `${counted(paths.length)} images`;
  const stage = new Workbench(
    title,
    world,
    shown.map(({ name }) => name),
  );
  const labels: Record<keyof Sheet, string> = {
    width: "Frame width",
    height: "Frame height",
    margin: "Margin",
    spacing: "Spacing",
  };
  const note = solid.length > MOST_SHOWN ? `Only the first ${counted(MOST_SHOWN)} are shown.` : "";
  stage.options = [
    ...foldedList("Cannot be read", faults, true),
    element("p", {}, `To cut a sheet, give the size of its frames. ${note}`),
    ...(Object.keys(labels) as (keyof Sheet)[]).map((key) =>
      numberField(labels[key], sheet[key], (value) => {
        sheet[key] = Math.min(Math.round(value), 1 << 16);
        show();
      }),
    ),
  ];
  return stage;
}
