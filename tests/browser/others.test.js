// The playable page and the editor in Firefox and in WebKit, by WebDriver. It needs a display.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { after, before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { Builder, By, Key } from "selenium-webdriver";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { EXPORT_MENU, flatSkin, rowsOf, serve, sokoforge, write } from "./harness.js";

const PACK = "Title: Harbour\n\n; Dock\n######\n#@ $.#\n######\n\n; Quay\n#######\n#@  $.#\n#######\n";
const PATIENCE_MILLISECONDS = 60_000;
const BROWSERS = {
  Firefox: {
    program: "geckodriver",
    capabilities: { browserName: "firefox", "moz:firefoxOptions": { prefs: { "webgl.force-enabled": true } } },
  },
  WebKit: { program: "WebKitWebDriver", capabilities: { browserName: "MiniBrowser" } },
};

const address = await serve();

/** Runs in the page. WebDriver cannot see a download, so this takes what is handed to the browser for one. */
function catchDownloads() {
  const [blobs, { createObjectURL }] = [new Map(), URL];
  URL.createObjectURL = (blob) => {
    const link = createObjectURL(blob);
    blobs.set(link, blob);
    return link;
  };
  HTMLAnchorElement.prototype.click = async function () {
    const blob = blobs.get(this.href);
    window.caught = { name: this.download, type: blob.type, text: await blob.text() };
  };
}

for (const [name, { program, capabilities }] of Object.entries(BROWSERS)) {
  describe(name, () => {
    let server, driver;
    before(async () => {
      const port = await findFreePort("127.0.0.1");
      server = spawn(program, [`--port=${port}`], { stdio: "ignore" });
      await waitForServer(`http://127.0.0.1:${port}`, PATIENCE_MILLISECONDS);
      driver = await new Builder().usingServer(`http://127.0.0.1:${port}`).withCapabilities(capabilities).build();
      await driver.manage().window().setRect({ width: 1280, height: 800 });
    });
    after(async () => {
      await driver?.quit();
      server.kill();
    });

    const text = (id) => driver.executeScript((id) => document.getElementById(id)?.textContent ?? "", id);
    const sees = (id, pattern) =>
      driver.wait(async () => pattern.test(await text(id)), PATIENCE_MILLISECONDS)
        .catch(async () => assert.fail(`${pattern} is not in: ${await text(id)}`));
    const press = (...keys) => driver.actions().sendKeys(...keys).perform();
    const chord = (held, key) => driver.actions().keyDown(held).sendKeys(key).keyUp(held).perform();
    async function downloaded(act) {
      await driver.executeScript(catchDownloads);
      await act();
      return driver.wait(() => driver.executeScript(() => window.caught), PATIENCE_MILLISECONDS);
    }

    test("the page is played, reloaded, and gives its results", async () => {
      const file = write("pack.html", "");
      sokoforge("convert", "--force", write("pack.sok", PACK), file);
      await driver.get(pathToFileURL(file).href);
      await press("dd");
      await sees("status", /Solved/);
      await press(Key.RETURN, Key.ARROW_RIGHT);
      await driver.navigate().refresh();
      assert.deepEqual([await text("title"), await text("score")], ["2. Quay", "1 move, 0 pushes"]);
      await press("l");
      const results = await downloaded(() => driver.findElement(By.id("results")).click());
      assert.match(results.name, /^Harbour-[0-9a-f]{4}-results\.sok$/);
      assert.equal(results.type, "application/octet-stream");
      const [solution] = rowsOf("list", write(results.name, results.text))[0].solutions;
      assert.ok(solution.status === "solved" && solution.name.includes("solution"));
    });

    test("the editor draws, gets a verdict from a worker, plays, reloads, downloads and opens a link", async () => {
      await driver.get(address);
      await sees("summary", /Welcome/);
      await chord(Key.ALT, "n");
      await sees("summary", /Next step/);
      await press("######", Key.RETURN, "#@$ .#", Key.RETURN, "######");
      await sees("summary", /Solvable: 2 moves, 2 pushes/);
      await driver.actions().sendKeys("1").move({ x: 640, y: 180 }).press().release().perform();
      await chord(Key.CONTROL, "e");
      await press(Key.ESCAPE);
      await driver.executeScript(() => document.querySelector("canvas").dispatchEvent(new KeyboardEvent("keydown", { key: "F5" })));
      await sees("summary", /Playing/);
      await press("dd");
      await sees("summary", /Solved: 2 moves/);

      await driver.navigate().refresh();
      await sees("summary", /Solvable.*Recovered/s);
      const saved = await downloaded(async () => {
        await chord(Key.CONTROL, "s");
        await driver.sleep(1000);
        await press(Key.RETURN);
      });
      const [level] = rowsOf("list", write(saved.name, saved.text));
      assert.ok(level.board.length > 3 && level.board.join().includes("#@$ .#"), saved.text);

      await chord(Key.ALT, "k");
      await sees("summary", /address bar/);
      const link = await driver.getCurrentUrl();
      await driver.get("about:blank");
      await driver.get(link.replace("127.0.0.1", "localhost"));
      await sees("summary", /Solvable: 2 moves, 2 pushes/);
      assert.match(await driver.getTitle(), /^linked-level/);
    });

    test("the editor takes a dropped skin, and has the browser draw a picture", async () => {
      await driver.get(address);
      await sees("summary", /./);
      for (const [name, bytes, pattern] of [["a.sok", PACK, /Solvable/], ["art.bmp", flatSkin(), /Drawing with/]]) {
        await driver.executeScript((name, bytes) => {
          const drop = Object.assign(new Event("drop"), { dataTransfer: { files: [new File([new Uint8Array(bytes)], name)] } });
          dispatchEvent(drop);
        }, name, [...Buffer.from(bytes)]);
        await sees("summary", pattern);
      }
      const [x, y] = await driver.executeScript(() => [innerWidth >> 1, innerHeight >> 1]);
      const picture = await downloaded(async () => {
        const pictureOfThisLevel = { x: x - 160, y: y - 22 };
        for (const place of [...EXPORT_MENU, pictureOfThisLevel]) {
          await driver.actions().move(place).press().release().pause(1000).perform();
        }
        await driver.actions().sendKeys(Key.RETURN).pause(1000).sendKeys(Key.RETURN).perform();
      });
      assert.deepEqual([picture.name, picture.text.slice(1, 4)], ["a-1.png", "PNG"]);
    });
  });
}
