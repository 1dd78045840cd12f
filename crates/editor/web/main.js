// Loads the editor, and hands it the events that its canvas does not get.

import { Browser, element, takeFragment } from "./browser.js";
import initialise, { WebEditor } from "./editor.js";
import { Store, claimSession } from "./storage.js";
import { Workers } from "./workers.js";

const CRASH_CHECK_MILLISECONDS = 1000;
const NO_WEBGL =
  "The editor needs WebGL, which this browser lacks or has switched off. " +
  "Switch on hardware acceleration in its settings, or try another browser.";

/** @param {string} text @returns {void} */
function cover(text) {
  element("message").textContent = text;
  element("progress").hidden = true;
  element("cover").hidden = false;
}

/** @param {unknown} problem Null if work is being stored. @returns {void} */
function warnOfStorage(problem) {
  const isFull = problem instanceof DOMException && problem.name === "QuotaExceededError";
  const cause = isFull ? "This browser's storage is full" : "This browser does not let the editor store anything";
  element("warning").textContent = `${cause}, so your work lasts only while this tab is open. Save downloads it.`;
  element("warning").hidden = problem === null;
}

/** @returns {Promise<WebAssembly.Module>} */
async function loadModule() {
  const progress = /** @type {HTMLProgressElement} */ (element("progress"));
  const response = await fetch(new URL("editor_bg.wasm", import.meta.url));
  if (!response.ok || !response.body) throw new Error(`the server answered with status ${response.status}`);
  const counter = new TransformStream({
    transform(chunk, controller) {
      progress.value += chunk.length;
      controller.enqueue(chunk);
    },
  });
  // Not every host names the type that compiling asks for.
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(response.body.pipeThrough(counter), { headers }));
}

/**
 * A finger is to come only as a touch, since the editor could not tell its press from a mouse's. So is a pen, where it
 * comes as a touch too.
 * @returns {void}
 */
function keepTouchesApart() {
  /** @type {number | undefined} */
  let penPress;
  addEventListener("touchstart", () => clearTimeout(penPress), { capture: true });
  addEventListener("pointerdown", (event) => {
    if (event.pointerType !== "touch" && event.pointerType !== "pen") return;
    event.stopPropagation();
    const { target, clientX, clientY, button, buttons } = event;
    const asMouse = new PointerEvent("pointerdown", { clientX, clientY, button, buttons, bubbles: true });
    if (event.pointerType === "pen") penPress = setTimeout(() => target?.dispatchEvent(asMouse));
  }, { capture: true });
}

/** Nothing can be seen any more, so nothing is to be edited. @param {WebEditor} editor @returns {void} */
function stopWithoutGraphics(editor) {
  element("editor").blur();
  element("editor").hidden = true;
  cover("The browser has taken the editor's graphics away. Reload to go on from your last edit.");
  element("rescue").hidden = false;
  element("download").onclick = () => editor.download();
  element("reload").onclick = () => location.reload();
}

/** @param {WebEditor} editor @param {Browser} browser @returns {void} */
function listen(editor, browser) {
  const first = { capture: true };
  addEventListener("keydown", (event) => {
    const { key, code, ctrlKey, metaKey, altKey, shiftKey } = event;
    const isChord = ctrlKey || metaKey || altKey || /^F\d+$/.test(key);
    const isTyping = event.target !== element("editor") && altKey;
    if (isChord && !isTyping && WebEditor.takesKey(key, code, ctrlKey || metaKey, altKey, shiftKey)) {
      event.preventDefault();
    }
  }, first);
  keepTouchesApart();

  /** @param {Event} event @param {DataTransfer | null} transfer @returns {void} */
  const takeFiles = (event, transfer) => {
    if (!transfer?.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    void browser.read([...transfer.files], "open");
  };
  addEventListener("dragover", (event) => (event.preventDefault(), event.stopPropagation()), first);
  addEventListener("drop", (event) => takeFiles(event, event.dataTransfer), first);
  addEventListener("paste", (event) => takeFiles(event, event.clipboardData), first);
  addEventListener("hashchange", () => {
    const fragment = takeFragment();
    if (fragment !== "") editor.openLink(fragment);
  });

  element("editor").addEventListener("webglcontextlost", () => stopWithoutGraphics(editor));
  browser.storage.otherTabs.onmessage = ({ data: [key, text] }) => editor.hearRecords(key, text);

  // A browser may clear its storage, as it does for a private window. Only a download is safe.
  addEventListener("beforeunload", (event) => {
    if (!editor.hasCrashed() && editor.isDirty()) event.preventDefault();
  });
  setInterval(() => {
    if (editor.hasCrashed()) cover("The editor has met a bug, and has stopped. Reload to go on from your last edit.");
  }, CRASH_CHECK_MILLISECONDS);
}

/** @returns {Promise<void>} */
async function start() {
  const probe = document.createElement("canvas");
  if (!probe.getContext("webgl2") && !probe.getContext("webgl")) {
    cover(NO_WEBGL);
    return;
  }
  const module = await loadModule();
  const [workers] = await Promise.all([Workers.start(module), initialise({ module_or_path: module })]);
  const { key, previous, open } = await claimSession();
  const storage = new Store(warnOfStorage);
  const stored = await storage.readAll(open);
  const address = location.href.split("#")[0];
  const arrival = JSON.stringify({ address, fragment: takeFragment(), key, previous, stored });

  const canvas = /** @type {HTMLCanvasElement} */ (element("editor"));
  // eframe prefers this measure, which is wrong wherever a browser emulates a phone's screen.
  Reflect.deleteProperty(ResizeObserverEntry.prototype, "devicePixelContentBoxSize");
  const browser = new Browser(storage, workers);
  browser.editor = await WebEditor.start(canvas, browser, arrival);
  listen(browser.editor, browser);
  element("cover").hidden = true;
  canvas.focus();
}

start().catch((error) => cover(`The editor could not be started: ${error}`));
