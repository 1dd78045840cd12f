// The playable page, from a file: address.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { DESKTOP, PHONE, downloaded, flatSkin, inkOf, launch, press, root, rowsOf, sokoforge, touch, write } from "./harness.js";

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
  assert.equal(await (await open(PACK)).getByRole("button", { name: "Solution" }).isVisible(), false);
  const page = await open(PACK, DESKTOP, "--with-solutions");
  await page.getByRole("button", { name: "Solution" }).click();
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

test("two tabs share a level's attempt, and neither erases it", async () => {
  const first = await open(PACK);
  const second = await first.context().newPage();
  await second.goto(first.url());
  await press(first, "ArrowUp ArrowRight");
  await second.getByText("2 moves, 0 pushes").waitFor();
  await press(second, "ArrowUp");
  await first.reload();
  assert.deepEqual([await text(first, "score"), await text(second, "score")], Array(2).fill("2 moves, 0 pushes"));
});

for (const viewport of [{ width: 390, height: 844 }, { width: 844, height: 390 }, { width: 800, height: 420 }]) {
  test(`no button moves or leaves the screen at ${viewport.width}×${viewport.height}`, async () => {
    const page = await open(PACK.replace("Dock", "A dock with a very long name ".repeat(3)), { ...PHONE, viewport }, "--with-solutions");
    const places = () => page.$$eval("header button, nav button", (all) => all.map((it) => it.getBoundingClientRect().toJSON()));
    const before = await places();
    assert.ok(before.every((it) => it.x >= 0 && it.right <= viewport.width && it.bottom <= viewport.height && it.width >= 44));
    assert.ok(await page.$eval("#heading", (it) => it.scrollHeight <= it.clientHeight && it.scrollWidth <= it.clientWidth));
    await press(page, "d d");
    assert.deepEqual(await places(), before);
    const { x, y } = await page.locator("#go-on").boundingBox();
    for (let tap = 0; tap < 2; tap++) await page.touchscreen.tap(x + 20, y + 20);
    assert.deepEqual([await places(), await text(page, "title")], [before, `2. ${TITLE}`]);
  });
}

test("keys work on a Cyrillic layout, a number goes to its level, and a reload stays there", async () => {
  const page = await open(Array.from({ length: 120 }, (_, index) => `; Room ${index + 1}\n######\n#@ $.#\n######\n`).join("\n"));
  await page.evaluate(() => document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "в", code: "KeyD", bubbles: true })));
  assert.equal(await text(page, "score"), "1 move, 0 pushes");
  await press(page, "1 1 Enter");
  await page.reload();
  assert.equal(await text(page, "title"), "11. Room 11");
});

test("a pinch enlarges small squares, and the far half of a wide box can be tapped", async () => {
  const page = await open(`${"#".repeat(20)}\n#${" ".repeat(8)}@[].${" ".repeat(6)}#\n${"#".repeat(20)}\nRules: warehouse\n`, PHONE);
  const { y, width, height } = await page.locator("canvas").boundingBox();
  await page.touchscreen.tap(width / 2 + 1.5 * 19, y + height / 2);
  assert.equal(await text(page, "score"), "1 move, 1 push");
  assert.equal(await text(page, "zoom"), "Zoom in");
  await touch(page, [[170, 300], [100, 300]], [[220, 300], [290, 300]]);
  assert.deepEqual([await text(page, "zoom"), await text(page, "score")], ["Whole board", "1 move, 1 push"]);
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

test("a skin is in the page, with its pixels as they are and its player turned", async () => {
  const page = await open(PACK, DESKTOP, "--skin", write("skin.bmp", flatSkin()));
  const colours = () => page.locator("canvas").evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return [...new Set(new Uint32Array(data.buffer))].filter(Boolean).map((pixel) => pixel & 0xffffff).sort();
  });
  const [floor, goal, box, walls] = [[0, 0], [0, 1], [2, 0], [[0, 2], [1, 2], [0, 3], [1, 3]]];
  const expected = (player) => [floor, goal, box, ...walls, player].map((tile) => inkOf(...tile)).sort();
  const shows = async (player) => {
    for (let tries = 0; tries < 50 && String(await colours()) !== String(expected(player)); tries++) await page.waitForTimeout(100);
    assert.deepEqual(await colours(), expected(player));
  };
  await shows([2, 4]);
  await press(page, "ArrowRight");
  await shows([3, 4]);
});
