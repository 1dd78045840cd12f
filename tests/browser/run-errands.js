// For the editor's benchmark `web`: runs the errands on standard input in the editor's workers.

import { json } from "node:stream/consumers";
import { launch, serve } from "./harness.js";

const errands = await json(process.stdin);
const [browser, address] = await Promise.all([launch(), serve()]);
const page = await browser.newPage();
// Any page of that host that does not start the editor.
await page.goto(`${address}worker.js`);
const result = await page.evaluate(async (errands) => {
  const { Workers } = await import("./workers.js");
  const workers = await Workers.start(await WebAssembly.compile(await (await fetch("editor_bg.wasm")).arrayBuffer()));
  const [started, lastNews] = [performance.now(), []];
  for (const [index, errand] of errands.entries()) {
    await new Promise((end) => workers.run(new Uint8Array(errand), (news) => (lastNews[index] = [...news]), end));
  }
  return [(performance.now() - started) / 1000, lastNews];
}, errands);
console.log(JSON.stringify(result));
await browser.close();
