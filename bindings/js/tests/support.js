import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";

import * as carom from "../dist/index.js";
import { xyz } from "./makers.js";

export * from "./makers.js";

await carom.init();

export const project = new URL("../../../", import.meta.url);
export const origin = xyz(0, 0, 0);
export const near = (value, wanted) => assert(Math.abs(value - wanted) < 0.01, `${value} is not ${wanted}`);

export const examples = Object.fromEntries(
  ["maps", "scenes"].flatMap((folder) =>
    readdirSync(new URL(`examples/${folder}`, project)).map((name) => [
      `${folder}/${name}`,
      readFileSync(new URL(`examples/${folder}/${name}`, project)),
    ]),
  ),
);
