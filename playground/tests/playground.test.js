// Plays the built site, in one browser. With CAROM_SCREENSHOTS set, it leaves a picture of each test beside the site.
import test, { after } from "node:test";

import { testDesktop } from "./desktop.js";
import { testFiles } from "./files.js";
import { DESKTOP, PHONE, Visitor, launch, serve, site } from "./page.js";
import { testPhone } from "./phone.js";

const [server, browser] = await Promise.all([serve(site), launch()]);
after(async () => {
  await browser.close();
  server.close();
});

/** Gives a `test` whose tests share a page. */
function on(name, device) {
  let opening;
  return (title, play) =>
    test(`${name}: ${title}`, async () => {
      const visitor = await (opening ??= Visitor.open(browser, `${server.url}#shapes`, device));
      await play(visitor, visitor.page);
      await visitor.screenshot(`${name} ${title.split(":")[0]}`);
    });
}

const desktop = on("desktop", DESKTOP);
testDesktop(desktop);
testFiles(desktop);
testPhone(on("phone", PHONE));
