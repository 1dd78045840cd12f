// The playable page, from a file: address.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { DESKTOP, PHONE, downloaded, launch, press, root, rowsOf, sokoforge, touch, write } from "./harness.js";

const TITLE = "</script><img src=x onerror=alert(1)>";
const PACK = `Title: Harbour\n\n; Dock\n#######\n#     #\n#@ $. #\n#     #\n#######\n\nSolution\nrR\n
; ${TITLE}\n#######\n#@$$..#\n#######\nRules: warehouse\n\n; Open\n; sokoforge: board 4x1\n@$ .\n`;

const browser = await launch();
after(() => browser.close());

async function open(pack, device = DESKTOP, ...flags) {
  const file = write("pack.html", "");
  sokoforge("convert", "--force", write("pack.sok", pack), file, ...flags);
  const page = await (await browser.newContext({ ...device, offline: true })).newPage();
  page.on("pageerror", (error) => assert.fail(error));
  page.on("request", (request) => assert.match(request.url(), /^(blob|data):|pack\.html$/));
  await page.goto(pathToFileURL(file).href);
  return page;
}

const status = (page) => page.getByRole("status").textContent();
const text = (page, id) => page.locator(`#${id}`).textContent();

test("keys solve a level, and a reload opens the next where it was left", async () => {
  const page = await open(PACK);
  await press(page, "ArrowUp z ArrowRight r y");
  assert.doesNotMatch(await status(page), /solved/i);
  assert.deepEqual([await text(page, "score"), await text(page, "par")], ["1 move, 0 pushes", "Par: 2 moves, 1 push"]);
  await press(page, "d");
  assert.match(await status(page), /Solved/);
  await press(page, "Enter ArrowRight");
  await page.reload();
  assert.deepEqual([await text(page, "title"), await text(page, "score")], [`2. ${TITLE}`, "1 move, 1 push"]);
  await press(page, "l");
  assert.equal(await text(page, "progress"), "1 of 3 solved");
  assert.equal(await page.locator("img").count(), 0);
});

test("a tap walks and a swipe pushes, on a phone", async () => {
  const page = await open(PACK, PHONE);
  const { y, width, height } = await page.locator("canvas").boundingBox();
  await page.touchscreen.tap(width / 2 - width / 7.5, y + height / 2);
  assert.equal(await text(page, "score"), "1 move, 0 pushes");
  await touch(page, [[100, 300], [180, 310]]);
  assert.match(await status(page), /Solved/);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
});

test("a tester's results merge into the pack", async () => {
  const page = await open(PACK);
  await press(page, "ArrowUp ArrowRight ArrowDown ArrowRight Enter ArrowRight PageDown ArrowRight ArrowRight l");
  const { name, bytes } = await downloaded(page, () => page.getByText("Download my results").click());
  sokoforge("pick", "pack.sok", "--solutions-from", write(name, bytes), "--force", "-o", "merged.sok");
  const lists = rowsOf("list", "merged.sok").map((level) => level.solutions.map((it) => `${it.status} ${it.moves}`));
  assert.deepEqual(lists, [["solved rR", "solved urdR"], ["unfinished R"], ["solved RR"]]);
});

test("a solution that is watched is not the player's", async () => {
  assert.equal(await (await open(PACK)).getByText("Show solution").isVisible(), false);
  const page = await open(PACK, DESKTOP, "--with-solutions");
  await page.getByText("Show solution").click();
  await page.getByText("2 moves, 1 push", { exact: true }).waitFor();
  await press(page, "l");
  assert.equal(await text(page, "progress"), "0 of 3 solved");
});

test("without storage it says so, and plays on", async () => {
  const page = await open(PACK);
  await page.evaluate(() => Object.defineProperty(window, "localStorage", { get: () => JSON.parse("denied") }));
  await press(page, "ArrowRight ArrowRight l");
  assert.equal(await text(page, "progress"), "1 of 3 solved");
  assert.ok(await page.locator("#warning").isVisible());
});

function seeded(seed) {
  return (count) => (seed = (seed * 48271) % 2147483647) % count;
}

/** Crowded, and with no outer walls. */
function crowdedRoom(random, isWarehouse) {
  const pairs = ["--", "--", "--", "--", "-.", "$-", "-$", "*-", "#-", ...(isWarehouse ? ["[]", "[]", "{]", "[}"] : [])];
  const row = (index) => {
    const middle = Array.from({ length: 4 }, () => pairs[random(pairs.length)]).join("");
    return index % 2 === 0 ? `${middle}-$` : `-${middle}$`;
  };
  const rows = [row(0), row(1), row(2), "#---@---.#", row(4), row(5), row(6)];
  return `${rows.join("\n")}\nRules: ${isWarehouse ? "warehouse" : "classic"}\n`;
}

test("seeded moves give the engine's positions under both rule sets", async () => {
  const random = seeded(20);
  const rooms = Array.from({ length: 24 }, (_, index) => crowdedRoom(random, index % 3 > 0));
  const page = await open([readFileSync(join(root, "levels/warehouse.sok")), ...rooms].join("\n"));
  const levels = await page.evaluate(() => JSON.parse(document.getElementById("pack").textContent).levels);
  assert.ok(levels.length > 30 && levels.some((level) => !level.hasChains));
  let blocks = 0;
  for (const level of levels) {
    const ways = Array.from({ length: 300 }, () => "lurd"[random(4)]);
    const played = await page.evaluate(([level, ways]) => {
      const [game, blocked] = [new Game(level), []];
      const start = game.rows();
      for (const way of ways) {
        const isPush = game.boxes[game.player + game.offset(way)] !== "";
        if (!game.step(way) && isPush) blocked.push(game.letters() + way);
      }
      const end = { board: game.rows(), moves: game.made.length, pushes: game.pushes, isSolved: game.isSolved() };
      const letters = game.letters();
      game.restart();
      return { end, letters, blocked, start, undone: game.rows() };
    }, [level, ways]);
    const replay = (moves) => rowsOf("replay", "pack.sok", moves, "--level", String(level.number))[0];
    const { board, moves, pushes, status } = replay(played.letters);
    assert.deepEqual(played.end, { board, moves, pushes, isSolved: status === "solved" });
    assert.deepEqual(played.undone, played.start);
    for (const moves of played.blocked.filter((_, index) => index % 8 === 0)) {
      assert.equal(replay(moves).failed_at, moves.length);
      blocks++;
    }
  }
  assert.ok(blocks > 30);
});
