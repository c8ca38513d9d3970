import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";

import { project } from "./support.js";
import { tour } from "./tour.js";

for (const isa of ["wasm", "scalar"]) {
  test(`the tour gives the pinned hash with ${isa}`, () => {
    assert.equal(tour({ isa }), Number(readFileSync(new URL("tests/pinned_tour.txt", project), "utf8")));
  });
}
