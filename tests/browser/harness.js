// Chromium, the built programs, and a static host for target/web.

import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const DESKTOP = { viewport: { width: 1280, height: 720 } };
/** The editor is one canvas, so its menus are found by place: File, and then Export. */
export const EXPORT_MENU = [{ x: 25, y: 12 }, { x: 60, y: 261 }];
export const PHONE = { viewport: { width: 390, height: 780 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
const TYPES = { ".html": "text/html", ".js": "text/javascript" };

const folder = mkdtempSync(join(tmpdir(), "sokoforge-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

export function write(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

export function sokoforge(...words) {
  try {
    return execFileSync(join(root, "target/debug/sokoforge"), words, { cwd: folder, encoding: "utf8", stdio: "pipe" });
  } catch (error) {
    if (error.status !== 1) throw error;
    return error.stdout;
  }
}

export function rowsOf(...words) {
  return sokoforge(...words, "--format", "json").trim().split("\n").map((line) => JSON.parse(line));
}

export function launch() {
  const onPath = process.env.PATH.split(delimiter).map((place) => join(place, "chromium")).find(existsSync);
  const args = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath, args });
}

/** It serves from a folder, and knows no type for WebAssembly, as some hosts do not. */
export async function serve() {
  const server = createServer((request, response) => {
    const name = request.url.replace("/site/", "") || "index.html";
    const file = join(root, "target/web", name);
    if (name.includes("/") || !existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream" });
    response.end(readFileSync(file));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  server.unref();
  return `http://127.0.0.1:${server.address().port}/site/`;
}

/** Each finger goes from its first place to its second. */
export async function touch(page, ...fingers) {
  const session = await page.context().newCDPSession(page);
  const steps = 6;
  for (let step = 0; step <= steps; step++) {
    const along = (from, to) => from + ((to - from) * step) / steps;
    const touchPoints = fingers.map(([from, to], id) => ({ id, x: along(from[0], to[0]), y: along(from[1], to[1]) }));
    await session.send("Input.dispatchTouchEvent", { type: step === 0 ? "touchStart" : "touchMove", touchPoints });
  }
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await session.detach();
}

export async function downloaded(page, act) {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

export async function press(page, keys) {
  for (const key of keys.split(" ")) await page.keyboard.press(key);
}

/** The colour of a tile of `flatSkin`, with red in the lowest byte. */
export function inkOf(column, row) {
  const isWall = column < 3 && (row === 2 || row === 3);
  const [red, green, blue] = isWall ? [90 + 8 * column, 90 + 8 * row, 200] : [20 + 70 * column, 10 + ((95 * row) % 240), 60];
  return red | (green << 8) | (blue << 16);
}

/** A BMP of 4 by 6 tiles of 8 pixels, each in one colour. */
export function flatSkin() {
  const [width, height, start] = [32, 48, 54];
  const bytes = Buffer.alloc(start + 3 * width * height);
  bytes.write("BM");
  for (const [at, value] of [[2, bytes.length], [10, start], [14, 40], [18, width], [22, -height], [26, 1 | (24 << 16)]]) {
    bytes.writeInt32LE(value, at);
  }
  for (let pixel = 0; pixel < width * height; pixel++) {
    bytes.writeUIntBE(inkOf((pixel % width) >> 3, Math.floor(pixel / width) >> 3), start + 3 * pixel, 3);
  }
  return bytes;
}
