// What the editor asks of the browser. No method calls the editor before it has returned.

/** @import { WebEditor } from "./editor.js" */
/** @import { Store } from "./storage.js" */
/** @import { Workers } from "./workers.js" */
/** @typedef {"open" | "import" | "skin"} Purpose */

/** The editor's own limit, which is checked here before a file is read. */
const MAX_FILE_BYTES = 256 * 2 ** 20;
const DOWNLOAD_MILLISECONDS = 60_000;

/** @param {string} id @returns {HTMLElement} */
export function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** The link in the address, unless this tab has had it already. @returns {string} */
export function takeFragment() {
  const fragment = history.state?.taken === location.hash ? "" : location.hash.slice(1);
  history.replaceState({ taken: location.hash }, "");
  return fragment;
}

/** @param {Uint8Array<ArrayBuffer>} svg @returns {Promise<Uint8Array>} */
async function toPng(svg) {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = Object.assign(document.createElement("canvas"), { width: image.naturalWidth, height: image.naturalHeight });
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  /** @type {Blob} */
  const png = await new Promise((resolve, reject) => canvas.toBlob((blob) => (blob ? resolve(blob) : reject())));
  return new Uint8Array(await png.arrayBuffer());
}

/** Its text, or else its picture. Each read may ask the user, so there is one. @returns {Promise<string | File>} */
async function readClipboard() {
  if (!navigator.clipboard.read) return navigator.clipboard.readText();
  const [item] = await navigator.clipboard.read();
  if (item?.types.includes("text/plain")) return (await item.getType("text/plain")).text();
  return item?.types.includes("image/png") ? new File([await item.getType("image/png")], "image.png") : "";
}

export class Browser {
  /** @param {Store} storage @param {Workers} workers */
  constructor(storage, workers) {
    this.storage = storage;
    this.workers = workers;
    /** @type {WebEditor | null} Set before its first frame. */
    this.editor = null;
    this.cancelSearch = () => {};
    /** @type {Promise<void>} Pictures are handed back in the order in which they came. */
    this.rastering = Promise.resolve();
  }

  /** @param {string} key @param {string | undefined} text @returns {void} */
  store(key, text) {
    this.storage.set(key, text);
  }

  /** @param {string} name @param {Uint8Array<ArrayBuffer>} bytes @returns {void} */
  download(name, bytes) {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    link.download = name;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MILLISECONDS);
  }

  /** @param {boolean} isImport @returns {void} */
  pick(isImport) {
    this.showPicker(isImport ? "import" : "open");
  }

  /** @returns {void} */
  pickSkin() {
    this.showPicker("skin");
  }

  /** @param {Purpose} purpose @returns {void} */
  showPicker(purpose) {
    const input = /** @type {HTMLInputElement} */ (element("picker"));
    input.value = "";
    input.multiple = purpose === "import";
    input.accept = purpose === "skin" ? "image/*" : "";
    input.onchange = () => this.read([...(input.files ?? [])], purpose);
    try {
      // Safari lets only this open it a frame after the key.
      input.showPicker();
    } catch {
      input.click();
    }
  }

  /** Several files are offered for import. @param {File[]} files @param {Purpose} purpose @returns {Promise<void>} */
  async read(files, purpose) {
    const { editor } = this;
    const large = files.find((file) => file.size > MAX_FILE_BYTES);
    if (large) {
      editor?.fail(`${large.name} is over the limit of ${MAX_FILE_BYTES / 2 ** 20} MiB.`);
      return;
    }
    try {
      const contents = await Promise.all(files.map(async (file) => new Uint8Array(await file.arrayBuffer())));
      if (purpose === "import" || files.length > 1) editor?.importFiles(files.map((file) => file.name), contents);
      else if (files.length === 1 && purpose === "skin") editor?.useSkin(files[0].name, contents[0]);
      else if (files.length === 1) editor?.open(files[0].name, contents[0]);
    } catch (error) {
      editor?.fail(`It cannot be read. Choose files, and not a folder. (${error})`);
    }
    element("editor").focus();
  }

  /** @param {Uint8Array | undefined} errand Takes the place of the search that is running. @returns {void} */
  search(errand) {
    this.cancelSearch();
    if (!errand) return;
    this.cancelSearch = this.workers.run(
      errand,
      (news) => this.editor?.hear(news),
      () => this.editor?.endSearch(),
    );
  }

  /** @param {Uint8Array} errand @returns {void} */
  export(errand) {
    this.workers.run(
      errand,
      (news) => this.editor?.hear(news),
      (hasFailed) => hasFailed && this.editor?.fail("The export broke down, perhaps for lack of memory."),
    );
  }

  /** @param {string} text @returns {void} */
  copy(text) {
    // Plain HTTP has no clipboard.
    const written = navigator.clipboard?.writeText(text) ?? Promise.reject();
    written.then(
      () => this.editor?.endCopy(true),
      () => this.editor?.endCopy(false),
    );
  }

  /** @param {Uint8Array<ArrayBuffer>} svg @returns {void} */
  raster(svg) {
    const png = toPng(svg).catch(() => undefined);
    this.rastering = this.rastering.then(async () => this.editor?.endRaster(await png));
  }

  /** @returns {Promise<void>} */
  async paste() {
    const content = await readClipboard().catch(() => undefined);
    if (content instanceof File) {
      await this.read([content], "open");
    } else if (content !== undefined) {
      this.editor?.paste(content);
    } else {
      this.editor?.fail("The browser does not let the menu read the clipboard. Paste with the keys instead.");
    }
  }

  /** @param {string} summary @returns {void} */
  announce(summary) {
    if (element("summary").textContent !== summary) element("summary").textContent = summary;
  }

  /** @param {string} address @returns {void} */
  showAddress(address) {
    history.replaceState({ taken: new URL(address).hash }, "", address);
  }

  /** @param {string} title @returns {void} */
  setTitle(title) {
    document.title = title;
  }
}
