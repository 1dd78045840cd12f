// The editor in target/web. What it shows is read from its summary for screen readers.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import { gzipSync } from "node:zlib";
import { DESKTOP, EXPORT_MENU, PHONE, downloaded, flatSkin, inkOf, launch, press, root, rowsOf, serve, sokoforge, touch, write } from "./harness.js";

const YARD = "; Yard\n#########\n#       #\n#       #\n#@ $ .  #\n#       #\n#       #\n#########\n";
const CAFE = Buffer.from("; Caf\xe9 au lait\r\n #####\r\n #@$.#\r\n #####\r\n\r\n", "latin1");

const [browser, address] = await Promise.all([launch(), serve()]);
after(() => browser.close());
afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));

async function tab(context, to = address) {
  const page = await context.newPage();
  page.on("pageerror", (error) => assert.fail(error));
  // Without a listener from the start, the first dialog could open before it is caught.
  page.on("filechooser", () => {});
  await page.goto(to);
  await sees(page, /./);
  return page;
}

async function sees(page, pattern) {
  const summary = page.getByRole("status");
  try {
    await summary.filter({ hasText: pattern }).waitFor({ state: "attached" });
  } catch {
    assert.fail(`${pattern} is not in: ${await summary.textContent()}`);
  }
}

/** Lets a dialog appear and take the focus. */
async function settle(page) {
  for (let frame = 0; frame < 5; frame++) await page.evaluate(() => new Promise(requestAnimationFrame));
}

async function openFile(page, name, content) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Control+o")]);
  await chooser.setFiles(write(name, content));
}

async function drag(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 3 });
  await page.mouse.up();
}

async function saveAs(page) {
  await press(page, "Control+s");
  await settle(page);
  return downloaded(page, () => press(page, "Enter"));
}

test("it is under 4.5 MB gzipped", () => {
  const folder = join(root, "target/web");
  const sizes = readdirSync(folder).map((name) => gzipSync(readFileSync(join(folder, name))).length);
  assert.ok(sizes.reduce((sum, size) => sum + size) < 4_500_000);
});

test("draw, get a verdict, take a suggestion, reload, download and open a link", async () => {
  const context = await browser.newContext({ ...DESKTOP, permissions: ["clipboard-read", "clipboard-write"] });
  const page = await tab(context);
  await press(page, "Alt+Shift+N");
  await sees(page, /Next step/);
  await press(page, "a 2 r");
  await drag(page, [440, 210], [720, 380]);
  await press(page, "d");
  for (const [brush, x] of [["5", 440], ["4", 496], ["3", 608]]) {
    await press(page, brush);
    await page.mouse.click(x, 266);
  }
  await sees(page, /Solvable: 2 moves, 2 pushes/);
  await press(page, "F10");
  await sees(page, /Suggestion: /);
  await press(page, "Enter");
  await sees(page, /Solvable: \d+ moves, ([3-9]|\d\d) pushes/);

  await page.reload();
  await sees(page, /Solvable.*Recovered/s);
  const saved = await saveAs(page);
  const [level] = rowsOf("list", write(saved.name, saved.bytes));
  assert.ok(level.solutions[0].score.pushes > 2);

  await press(page, "Alt+k");
  await sees(page, /Copied a link/);
  const link = await page.evaluate(() => navigator.clipboard.readText());
  assert.equal(link, page.url());
  const friend = await tab(await browser.newContext(DESKTOP), link);
  await sees(friend, /Solvable/);
  const copy = await downloaded(friend, () => press(friend, "Control+s"));
  const [linked] = rowsOf("list", write(copy.name, copy.bytes));
  assert.deepEqual([linked.board, linked.solutions], [level.board, []]);

  await friend.goto(link.slice(0, -9));
  await sees(friend, /The link cannot be opened: It is damaged/);
});

test("two tabs keep their own work, a closed one's comes back, and untouched bytes stay", async () => {
  const context = await browser.newContext(DESKTOP);
  const first = await tab(context);
  await openFile(first, "cafe.sok", Buffer.concat([CAFE, Buffer.from(YARD)]));
  await sees(first, /Café au lait/);
  await press(first, "PageDown Space");
  await sees(first, /Yard/);

  const second = await tab(context);
  await sees(second, /Welcome/);
  await second.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "other.sok"));
    document.querySelector("canvas").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, YARD.replace("Yard", "Other"));
  await sees(second, /Other/);
  await press(second, "Space");
  await settle(second);
  await first.close();
  await second.reload();
  await sees(second, /Other.*Recovered/s);

  const third = await tab(context);
  await sees(third, /Yard.*Recovered/s);
  const { name, bytes } = await downloaded(third, () => press(third, "Control+s"));
  assert.deepEqual([name, bytes], ["cafe.sok", Buffer.concat([CAFE, Buffer.from(YARD.replace("#", " "))])]);
});

test("a long search is given up for a newer one", async () => {
  const page = await tab(await browser.newContext(DESKTOP));
  const hall = ["#".repeat(21), `#@${" ".repeat(18)}#`, ...Array(7).fill([`# ${"$.".repeat(8)}$ #`, `# ${".$".repeat(8)}. #`]).flat()];
  await openFile(page, "hard.sok", `; Hard\n${[...hall, `#${" ".repeat(19)}#`, hall[0]].join("\n")}\n\n${YARD}`);
  await sees(page, /Hard/);
  await press(page, "Control+b PageDown");
  await sees(page, /Yard\s+Solvable: 3 moves, 2 pushes/);
});

test("fingers draw and play, and a pinch draws nothing", async () => {
  const page = await tab(await browser.newContext(PHONE));
  await openFile(page, "yard.sok", YARD);
  await sees(page, /Solvable/);
  const [x, y] = [195, 335];
  await touch(page, [[x - 30, y - 60], [x - 34, y - 60]], [[x + 30, y - 60], [x + 34, y - 60]]);
  await press(page, "Control+0");
  await settle(page);
  assert.doesNotMatch(await page.title(), /\*/);
  await touch(page, [[x, y - 66], [x, y + 66]]);
  await sees(page, /Unsolvable/);
  await press(page, "Control+z F5");
  await sees(page, /Playing/);
  for (let step = 0; step < 3; step++) await touch(page, [[100, 500], [170, 500]]);
  await sees(page, /Solved: 3 moves, 2 pushes/);
});

for (const [state, sabotage, words] of [
  ["denied", () => (IDBFactory.prototype.open = () => { throw new DOMException("", "SecurityError"); }), /does not let/],
  ["full", () => (IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); }), /is full/],
]) {
  test(`if storage is ${state}, it says so and keeps the work in view`, async () => {
    const context = await browser.newContext(DESKTOP);
    await context.addInitScript(sabotage);
    const page = await tab(context);
    await openFile(page, "yard.sok", YARD);
    await sees(page, /Yard\s+Solvable/);
    assert.match(await page.getByRole("alert").textContent(), words);
  });
}

test("without WebGL it says so", async () => {
  const page = await (await browser.newContext(DESKTOP)).newPage();
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await page.goto(address);
  await page.getByRole("alert").filter({ hasText: "needs WebGL" }).waitFor();
});

async function exportPicture(page) {
  const pictureOfThisLevel = { x: 480, y: 335 };
  for (const { x, y } of [...EXPORT_MENU, pictureOfThisLevel]) {
    await page.mouse.click(x, y);
    await settle(page);
  }
  await press(page, "Enter");
  await settle(page);
  return downloaded(page, () => press(page, "Enter"));
}

test("a picture keeps its caption, also in letters that the editor's font lacks", async () => {
  const context = await browser.newContext(DESKTOP);
  const pictures = new Set();
  for (const title of ["Yard", "Dock", "שלום", "עולם"]) {
    const page = await tab(context);
    await openFile(page, "a.sok", YARD.replace("Yard", title));
    await sees(page, /Solvable/);
    const { name, bytes } = await exportPicture(page);
    assert.deepEqual([name, bytes.toString("latin1", 1, 4)], ["a-1.png", "PNG"]);
    pictures.add(bytes.toString("base64"));
  }
  assert.equal(pictures.size, 4);
});

test("a dropped skin is kept over a reload, and pictures are drawn with it", async () => {
  const page = await tab(await browser.newContext(DESKTOP));
  await openFile(page, "a.sok", YARD);
  await sees(page, /Solvable/);
  await page.evaluate((bytes) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], "art.bmp"));
    document.querySelector("canvas").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, [...flatSkin()]);
  await sees(page, /Drawing with art.bmp/);
  await settle(page);
  await page.reload();
  await sees(page, /Solvable/);
  const hasFloor = (png) => page.evaluate(async ([bytes, ink]) => {
    const picture = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
    const pen = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
    pen.drawImage(picture, 0, 0);
    return new Uint32Array(pen.getImageData(0, 0, picture.width, picture.height).data.buffer).some((it) => (it & 0xffffff) === ink);
  }, [[...png], inkOf(0, 0)]);
  assert.ok(await hasFloor(await page.screenshot()));
  assert.ok(await hasFloor((await exportPicture(page)).bytes));
});

test("tabs share versions, and a refused clipboard is not reported as a copy", async () => {
  const context = await browser.newContext(DESKTOP);
  await context.addInitScript(() => (Clipboard.prototype.writeText = () => Promise.reject(new DOMException("", "NotAllowedError"))));
  const [first, second] = [await tab(context), await tab(context)];
  for (const [page, name, keys, number] of [[first, "a.sok", "Space", 2], [second, "a (1).sok", "ArrowRight Space", 3]]) {
    await openFile(page, name, YARD);
    await sees(page, /Yard/);
    await press(page, `${keys} Alt+Shift+H`);
    await sees(page, new RegExp(`version ${number}`));
  }
  await press(second, "Alt+Shift+X");
  await sees(second, /Yard.*refused to copy/s);
});

test("closing a tab with work that was not downloaded asks first", async () => {
  const page = await tab(await browser.newContext(DESKTOP));
  await openFile(page, "a.sok", YARD);
  await sees(page, /Yard/);
  await press(page, "Space");
  await settle(page);
  const [dialog] = await Promise.all([page.waitForEvent("dialog"), page.close({ runBeforeUnload: true })]);
  assert.equal(dialog.type(), "beforeunload");
  await dialog.accept();
});

test("work is stored again after the browser has closed the database, and asked to persist", async () => {
  const context = await browser.newContext(DESKTOP);
  await context.addInitScript(() => {
    const { transaction } = IDBDatabase.prototype;
    IDBDatabase.prototype.transaction = function (...words) {
      return transaction.apply((window.database = this), words);
    };
    navigator.storage.persist = async () => (window.wasAsked = true);
  });
  const page = await tab(context);
  await openFile(page, "a.sok", YARD);
  await sees(page, /Yard/);
  await page.evaluate(() => window.database.close());
  await press(page, "Space");
  await page.waitForFunction(() => window.wasAsked);
  await settle(page);
  await page.reload();
  await sees(page, /Yard.*Recovered/s);
});

test("without its graphics it takes no edits, and offers the pack", async () => {
  const page = await tab(await browser.newContext(DESKTOP));
  await openFile(page, "a.sok", YARD);
  await sees(page, /Yard/);
  await page.evaluate(() => document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext());
  await page.getByText("taken the editor's graphics away").waitFor();
  await press(page, "Space");
  await settle(page);
  const { name, bytes } = await downloaded(page, () => page.getByText("Download the pack").click());
  assert.deepEqual([name, String(bytes)], ["a.sok", YARD]);
});

test("Alt+L types the player where the keyboard says so", async () => {
  const page = await tab(await browser.newContext(DESKTOP));
  await openFile(page, "a.sok", YARD);
  await sees(page, /Yard/);
  await press(page, "ArrowRight ArrowDown");
  await page.locator("canvas").dispatchEvent("keydown", { key: "@", code: "KeyL", altKey: true });
  const { bytes } = await downloaded(page, () => press(page, "Control+s"));
  assert.equal(String(bytes), YARD.replace("@", " ").replace("# ", "#@"));
});

test("a pen presses once, whether or not it comes as a touch too", async () => {
  for (const isTouch of [true, false]) {
    const page = await tab(await browser.newContext({ ...DESKTOP, hasTouch: true }));
    await openFile(page, "a.sok", YARD);
    await sees(page, /Solvable/);
    await press(page, isTouch ? "F5" : "1");
    await settle(page);
    await page.locator("canvas").evaluate(async (target, isTouch) => {
      const place = { clientX: 610, clientY: 310 };
      for (const [pointer, finger] of [["pointerdown", "touchstart"], ["pointerup", "touchend"]]) {
        const changedTouches = [new Touch({ identifier: 1, target, ...place })];
        target.dispatchEvent(new PointerEvent(pointer, { pointerType: "pen", bubbles: true, ...place }));
        if (isTouch) target.dispatchEvent(new TouchEvent(finger, { changedTouches, bubbles: true }));
        await new Promise((later) => setTimeout(later, 100));
      }
    }, isTouch);
    if (isTouch) await sees(page, /Playing: [1-9]\d* moves?, 0 pushes/);
    else await page.waitForFunction(() => document.title.startsWith("*"));
  }
});

test("a pasted screenshot is read in a worker, and becomes a level", async () => {
  const board = "########\n#  #  .#\n# $    #\n#  $ # #\n#@    .#\n########\n";
  const picture = write("screenshot.png", "");
  sokoforge("render", "--force", write("shown.xsb", board), picture);
  const page = await tab(await browser.newContext(DESKTOP));
  await page.locator("canvas").evaluate((canvas, bytes) => {
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File([new Uint8Array(bytes)], "image.png"));
    canvas.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, [...readFileSync(picture)]);
  await sees(page, /The level in image.png: Solvable/);
  await settle(page);
  await press(page, "Enter");
  await sees(page, /Added 1 level/);
  assert.ok(String((await saveAs(page)).bytes).includes(board));
});
