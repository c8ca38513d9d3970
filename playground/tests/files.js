// A visitor's own files.
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

import { zipSync } from "fflate";

import { number, numbers, site } from "./page.js";

export const file = (name, content) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });
export const example = (path) => file(path.split("/")[1], readFileSync(join(site, "examples", path)));
export const choose = (visitor, ...files) => visitor.starting(() => visitor.page.setInputFiles("#pick-files", files));

const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
const tileset = (inside = "") =>
  `<tileset name="tiles" tilewidth="16" tileheight="16" tilecount="10" columns="5">
   <image source="tiles.png" width="80" height="32"/>${inside}</tileset>`;
const SOLID = tileset('<tile id="0"><properties><property name="solid" type="bool" value="true"/></properties></tile>');

/** Of 8 by 3 cells. Each layer is a name and its cells, in which a digit is the first tile of that tileset. */
function mapOf(tilesets, layers) {
  const gids = (cells) => [...cells.replaceAll(" ", "")].map((cell) => (cell === "." ? 0 : 10 * cell + 1));
  return `<map version="1.10" orientation="orthogonal" width="8" height="3" tilewidth="16" tileheight="16">
    ${tilesets.map((source, i) => `<tileset firstgid="${10 * i + 1}" source="${escaped(source)}"/>`).join("")}
    ${Object.entries(layers).map(
      ([name, cells]) =>
        `<layer name="${escaped(name)}" width="8" height="3"><data encoding="csv">${gids(cells)}</data></layer>`,
    )}</map>`;
}

/** Two tilesets of one name, of which only the first is solid, by paths that need escapes. */
const GAME = {
  "maps/Crèche.tmx": mapOf(["../Tom's & Ann's/tiles.tsx", "..\\Plain\\TILES.tsx"], { A: "000..... ........ ...11111" }),
  "Tom's & Ann's/tiles.tsx": SOLID,
  "Tom's & Ann's/tiles.png": () => example("maps/tiles.png").buffer,
  "plain/tiles.tsx": tileset(),
  "plain/tiles.png": () => example("maps/tiles.png").buffer,
  "notes.txt": "hello",
  ".git/HEAD": "",
};
const gameFiles = () => Object.entries(GAME).map(([path, it]) => [path, Buffer.from(it.call?.() ?? it)]);

export function testFiles(testPage) {
  const test = (title, play) =>
    testPage(title, async (visitor, page) => {
      if (await page.isVisible("#dropped button")) await visitor.starting(() => visitor.click("#dropped button"));
      await play(visitor, page, (title) =>
        page.locator(`#dropped details:has(summary:text("${title}")) li`).allTextContents(),
      );
    });

  test("own map: it is drawn and walked, and its layers are ticked as solid", async (visitor, page) => {
    const map = mapOf(["tiles.tsx"], {
      Ground: "00000000 00000000 00000000",
      "<b>Hedge</b>": "......0. ......0. ......0.",
    });
    const first = await choose(
      visitor,
      file("My Map.TMX", `\ufeff${map}`),
      file("tiles.tsx", tileset()),
      example("maps/tiles.png"),
    );
    assert.deepEqual([first.Solid, first["Tiles of art"], first.Position], ["0", "27", "64, 24"]);
    const isOpaque = ({ width, height }) =>
      document
        .querySelector("#stage")
        .getContext("2d")
        .getImageData(width / 2 - 50, height / 2, 1, 1).data[3] === 255;
    assert(await page.evaluate(isOpaque, await visitor.box()), "the art is drawn");
    assert.deepEqual(await page.locator("#options label").allTextContents(), ["Ground", "<b>Hedge</b>"]);
    await visitor.click("#options label:has-text('Hedge') input");
    const stopped = await visitor.holding(["ArrowRight"], () => visitor.until((it) => it.Touching === "a wall"));
    assert.deepEqual([stopped.Solid, stopped.Position], ["3", "91, 24"]);
    await visitor.screenshot("desktop ticked");
    await visitor.click("#options label:has-text('Hedge') input");
    await visitor.holding(["ArrowRight"], () => visitor.until((it) => number(it.Position) > 110 && it.Solid === "0"));
  });

  test("folder: dropped, chosen or zipped, it keeps its paths", async (visitor, page, listed) => {
    const folder = mkdtempSync(join(tmpdir(), "carom-")),
      [x, y] = await visitor.at(0.5, 0.5);
    for (const [path, bytes] of gameFiles()) {
      mkdirSync(dirname(join(folder, "game", path)), { recursive: true });
      writeFileSync(join(folder, "game", path), bytes);
    }
    const drop = async () => {
      const data = { items: [], files: [join(folder, "game")], dragOperationsMask: 1 };
      for (const type of ["dragEnter", "dragOver", "drop"])
        await visitor.cdp.send("Input.dispatchDragEvent", { type, x, y, data });
    };
    const zip = zipSync(Object.fromEntries(gameFiles().map(([path, bytes]) => [`game/${path}`, bytes])));
    try {
      for (const bring of [
        drop,
        () => page.setInputFiles("#pick-folder", join(folder, "game")),
        () => page.setInputFiles("#pick-files", file("game.zip", zip)),
      ]) {
        if (await page.isVisible("#dropped button")) await visitor.starting(() => visitor.click("#dropped button"));
        const shown = await visitor.starting(bring);
        assert.deepEqual([await visitor.error(), shown.Solid, shown["Tiles of art"]], ["", "3", "8"]);
        assert.deepEqual(await listed("Not used"), ["game/notes.txt"]);
      }
    } finally {
      rmSync(folder, { recursive: true });
    }
  });

  test("one name: a loose file never stands for two", async (visitor) => {
    await choose(visitor, file("a.tmx", GAME["maps/Crèche.tmx"]), file("tiles.tsx", SOLID));
    assert.match(await visitor.error(), /Drop the folder[^]*Plain\/TILES.tsx: tiles.tsx could be this or .*Ann's/);
    await choose(visitor, file("tiles.tsx", SOLID), file("tiles.tsx", tileset()));
    assert.match(await visitor.error(), /Two of those files are called tiles.tsx/);
  });

  test("missing: all are named, and later drops add to the first", async (visitor, page, listed) => {
    await choose(visitor, file("a.tmx", mapOf(["sets/one.tsx", "sets/two.tsx"], { A: "000..... ........ ...11111" })));
    assert.match(await visitor.error(), /Drop them too.*\nsets\/one.tsx\nsets\/two.tsx$/);
    await visitor.screenshot("desktop lacking");
    await choose(visitor, file("two.tsx", SOLID));
    assert.match(await visitor.error(), /\.\nsets\/one.tsx\nsets\/tiles.png$/);
    assert.equal((await choose(visitor, file("one.tsx", tileset()))).Solid, "5");
    assert.deepEqual(await listed("Missing"), ["sets/tiles.png"]);
    assert.equal((await choose(visitor, example("maps/tiles.png")))["Tiles of art"], "8");
    assert.deepEqual(await listed("Missing"), []);
  });

  test("choice: among several maps, with the classes of a Tiled project", async (visitor, page, listed) => {
    const maps = ["0....... ........ ........", "00000... ........ ........"].map((A, i) =>
      file(`${i}.tmx`, mapOf(["tiles.tsx"], { A })),
    );
    const members = [{ name: "solid", type: "bool", value: true }],
      project = JSON.stringify({ propertyTypes: [{ name: "Brick", type: "class", useAs: ["tile"], members }] });
    assert.equal(
      (await choose(visitor, ...maps, file("tiles.tsx", tileset('<tile id="0" type="Brick"/>')))).Solid,
      "0",
    );
    assert.equal((await choose(visitor, file("game.tiled-project", project))).Solid, "1");
    await page.focus("#dropped select");
    const other = await visitor.starting(() => page.keyboard.press("ArrowDown"));
    assert.deepEqual(
      [other.Solid, await page.innerText("#title"), await listed("Not used")],
      ["5", "1.tmx", ["0.tmx"]],
    );
    assert.equal((await visitor.key("g")).Gravity, "on");
  });

  test("sheet: it is cut into frames", async (visitor, page) => {
    assert.equal((await choose(visitor, example("maps/tiles.png"))).Bodies, "1");
    for (const [label, frames] of [
      ["Frame width", "5"],
      ["Frame height", "10"],
    ]) {
      await page.getByLabel(label).fill("16");
      assert.equal((await visitor.starting(() => page.keyboard.press("Enter"))).Bodies, frames);
    }
    assert.equal((await visitor.key("n")).Chosen, "tiles.png, frame 0");
  });

  test("own level: a model with its buffer can be walked in, or shot at", async (visitor, page) => {
    const level = JSON.parse(example("levels/courtyard.gltf").buffer),
      buffer = Buffer.from(level.buffers[0].uri.split(",")[1], "base64");
    level.buffers[0].uri = "cr%C3%A8me%20data.bin";
    await choose(visitor, file("yard.gltf", JSON.stringify(level)), file("crème data.bin", buffer));
    const { Position } = await visitor.until((it) => it.Touching === "the floor");
    await visitor.holding(["s"], () =>
      visitor.until((it, x) => number(it.Position) < x - 1, { ticks: 6, given: numbers(Position)[0] }),
    );
    await visitor.screenshot("desktop walked");
    assert.equal(
      (await visitor.starting(() => page.getByLabel("Mode").selectOption("Shoot at it"))).Hit,
      "no shot yet",
    );
    assert(number((await choose(visitor, example("scenes/dummy.obj"))).Triangles) > 50);
    assert.equal(await page.innerText("#title"), "dummy.obj");
  });

  test("errors: they name the cause, and the scene goes on", async (visitor, page) => {
    await choose(visitor, file("notes.txt", "hello"));
    assert.match(await visitor.error(), /nothing to show in notes.txt/);
    await choose(visitor, file("cut.png", example("scenes/ship.png").buffer.subarray(0, 40)));
    assert.match(await visitor.error(), /cut\.png/);
    await choose(visitor, ...["shapes.json", "ship.png", "rocks.png"].map((name) => example(`scenes/${name}`)));
    for (const [given, words] of [
      [file("cut.zip", "PK"), /cut\.zip cannot be unpacked/],
      [file("odd.json", '{"bodies": [{"name": "<b>x</b>", "shape": "blob"}]}'), /<b>x<\/b>/],
    ]) {
      assert.equal((await choose(visitor, given)).Bodies, "12");
      assert.match(await visitor.error(), words);
    }
    assert.equal(await page.locator("#error b").count(), 0);
    assert.equal((await visitor.starting(() => page.getByLabel("Show").selectOption("The images"))).Bodies, "2");
    assert.match(await page.innerText("#options"), /Cannot be read[^]*cut\.png/);
  });
}
