// Testers on the playable page, and the report on what they did.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { DESKTOP, PHONE, downloaded, launch, press, rowsOf, sokoforge, touch, write } from "./harness.js";

const MARKUP = "</script><img src=x onerror=alert(1)>\n##### é 😀";
const PACK = `Title: Harbour\n\n; Dock\n#######\n#     #\n#@ $. #\n#     #\n#######\nRequires: player enters C3\n
Solution\nrudR\n\n; Quay\n######\n#@$ .#\n######\n`;
const SWIPES = { l: [-80, 0], u: [0, -80], r: [80, 0], d: [0, 80] };

const browser = await launch();
after(() => browser.close());
const file = write("pack.html", "");
sokoforge("convert", "--force", write("pack.sok", PACK), file);

/** Time passes only when a test says so. */
async function open(device = DESKTOP, path = file) {
  const page = await (await browser.newContext({ ...device, offline: true })).newPage();
  page.on("pageerror", (error) => assert.fail(error));
  await page.clock.install({ time: 1e12 });
  await page.clock.pauseAt(1e12 + 60_000);
  await page.goto(pathToFileURL(path).href);
  return page;
}

const button = (page, name) => page.getByRole("button", { name, exact: true });

async function send(page, name, comment) {
  await button(page, "Levels").click();
  if (name) await page.getByLabel("Your name").pressSequentially(name);
  if (comment) await page.getByLabel("Your comment").fill(comment);
  const { name: saved, bytes } = await downloaded(page, () => button(page, "Download my results").click());
  await button(page, "Close").click();
  return write(saved, bytes);
}

async function swipe(page, ways) {
  for (const way of ways) await touch(page, [[200, 300], [200 + SWIPES[way][0], 300 + SWIPES[way][1]]]);
}

const figures = ({ name, solved, attempts, undos, seconds, best, comment }) => [name, solved, attempts, undos, seconds, best, comment];

test("the report has what three testers did, by keys and by touch", async () => {
  const ann = await open();
  await press(ann, "w d d s");
  await ann.clock.runFor(7000);
  await press(ann, "a d r d d");
  await ann.clock.runFor(60_000);
  const ben = await open(PHONE);
  await swipe(ben, "urrd");
  await ben.clock.runFor(3000);
  await button(ben, "Undo").tap();
  await swipe(ben, "ld");
  await button(ben, "Restart").tap();
  await swipe(ben, "drru");
  const cleo = await open();
  await cleo.evaluate(() => {
    Object.defineProperty(document, "visibilityState", { value: "hidden" });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await cleo.clock.runFor(20_000);
  await press(cleo, "w z");
  const files = [await send(ann, "Ann Lee", MARKUP), await send(ben, "Ben"), await send(cleo)];
  assert.equal(new Set(files).size, 3);

  const [dock, quay] = rowsOf("playtests", "pack.sok", ...files, files[0]);
  assert.deepEqual(dock.testers.map(figures), [
    ["Ann Lee", true, 2, 0, 7, { moves: 2, pushes: 1 }, MARKUP],
    ["Ben", false, 2, 1, 3, null, null],
    [null, false, 1, 1, 0, null, null],
  ]);
  assert.deepEqual(dock.losses, [
    { push: "D3 down", testers: 2, times: 2, moves_after: 2, seconds_after: 7 },
    { push: "D3 up", testers: 1, times: 1, moves_after: 0, seconds_after: 0 },
  ]);
  assert.deepEqual([dock.testers[0].beat_par, dock.bypasses, quay.testers], [true, [], []]);

  const path = write("report.html", "");
  sokoforge("playtests", "pack.sok", ...files, "--output", path, "--force");
  const report = await open(DESKTOP, path);
  await report.getByText("D3 down: 2 of 3 lost here").waitFor();
  assert.deepEqual([await report.locator("blockquote").textContent(), await report.locator("img").count()], [MARKUP, 0]);
  await report.getByTitle("Ann Lee, attempt 1").click();
  await report.clock.runFor(5000);
  assert.equal(await report.getByRole("status").textContent(), "Lost by the push D3 down. They made 2 more moves.");
});

test("a later file replaces an earlier one, until the tester clears the page", async () => {
  const page = await open();
  await press(page, "w");
  const first = await send(page);
  await page.clock.runFor(1000);
  await press(page, "r d d");
  const second = await send(page, "Ann");
  page.on("dialog", (dialog) => dialog.accept());
  await press(page, "l");
  await button(page, "Clear my data").click();
  assert.equal(await page.evaluate(() => localStorage.length), 0);
  await press(page, "s");
  const [{ testers }] = rowsOf("playtests", "pack.sok", second, first, await send(page, "Ben"));
  assert.deepEqual(testers.map((it) => [it.name, it.attempts]), [["Ann", 2], ["Ben", 1]]);
});

test("storage is bounded, and what does not fit is counted", async () => {
  const page = await open();
  const type = (keys) => page.evaluate((keys) => {
    for (const key of keys) document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  }, keys);
  const stored = () => page.evaluate(() => JSON.parse(Object.entries(localStorage).find(([key]) => key.includes("log/"))[1]));
  await type(`sr${"wzwr".repeat(50)}d`);
  const { attempts, rest } = await stored();
  assert.deepEqual([attempts.length, attempts[0], attempts.at(-1), rest.attempts], [30, "d", "r", 22]);
  await page.evaluate(() => {
    const [attempts, [level]] = [new Attempts(new Progress(() => {})), JSON.parse(element("pack").textContent).levels];
    const pacing = "ud".repeat(1500);
    for (let round = 0; round < 4; round++) {
      for (let turn = 0; turn < 3; turn++) {
        attempts.addMoves(level, "r", `r${pacing}`);
        attempts.addMoves(level, `r${pacing}`, "r");
      }
      attempts.addRestart(level, "r");
    }
  });
  assert.ok((await stored()).attempts.join("").length <= 20_000);
  const [{ testers }] = rowsOf("playtests", "pack.sok", await send(page));
  assert.deepEqual([testers[0].attempts, testers[0].undos], [55, 50 + 12 * 3000]);
});

test("the progress of a page that kept no attempts is read, and played on from", async () => {
  const page = await open();
  await page.evaluate(() => {
    const [dock, quay] = JSON.parse(element("pack").textContent).levels;
    localStorage.setItem(`sokoforge-page/1/${dock.id}`, " urr ");
    localStorage.setItem(`sokoforge-page/1/${quay.id}`, "RR  ");
  });
  await page.reload();
  await press(page, "s");
  const [dock, quay] = rowsOf("playtests", "pack.sok", await send(page));
  assert.deepEqual([dock.testers[0].attempts, dock.losses[0].push], [1, "D3 down"]);
  assert.deepEqual(figures(quay.testers[0]), [null, true, null, null, null, { moves: 2, pushes: 2 }, null]);
});

test("results that the clipboard refuses are shown, to be copied by hand", async () => {
  const page = await open();
  await page.evaluate(() => Object.defineProperty(navigator, "clipboard", { value: undefined }));
  await press(page, "d d l");
  await button(page, "Copy as text").click();
  const text = await page.getByLabel("Your results, to copy").inputValue();
  assert.equal(rowsOf("playtests", "pack.sok", write("copied.txt", text))[0].testers[0].solved, true);
});
