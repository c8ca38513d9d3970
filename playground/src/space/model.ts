// A visitor's model or 3D scene, to walk in or to shoot at.
import { World3 } from "carom";

import { choiceField, numberField } from "../dom.js";
import type { Stage } from "../stage.js";
import { extentOf } from "./extent.js";
import { Range, type Scene3 } from "./range.js";
import { HEIGHT, Walk } from "./walk.js";

const MODES = ["Shoot at it", "Walk in it"];

/** Unless `walks` says, what is wide and low is taken for a level. `choose` gets the visitor's other choice. */
export function showModel(
  title: string,
  scene: Scene3,
  walks: boolean | undefined,
  choose: (walks: boolean) => void,
): Stage {
  const world = new World3();
  scene.addTo(world);
  const { min, max } = extentOf(world),
    [narrow, wide] = [max.x - min.x, max.z - min.z].sort((a, b) => a - b);
  walks ??= narrow > 1.5 * (max.y - min.y) && wide > 8;
  const mode = choiceField("Mode", MODES, MODES[+walks], (chosen) => choose(chosen === MODES[1]));
  if (!walks) {
    world.close();
    return Object.assign(new Range(title, scene), { options: [mode] });
  }
  scene.close();
  // A file does not say what its unit is, but most levels are in metres.
  const height = wide > 8 && wide < 1000 ? HEIGHT : +((wide || 1) / 25).toPrecision(2),
    walk = new Walk(title, world, height / HEIGHT);
  walk.options = [mode, numberField("Your height", height, (given) => walk.resize(given || height))];
  return walk;
}
