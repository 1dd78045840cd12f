// Runs errands, one at a time. It gets the editor's script and module first, and posts null after each errand.

/** @type {Promise<typeof import("./editor.js")>} */
let started;

/** @param {{ script: string, module: WebAssembly.Module }} program @returns {typeof started} */
async function start({ script, module }) {
  const editor = await import(script);
  await editor.default({ module_or_path: module });
  return editor;
}

addEventListener("message", async ({ data }) => {
  if (!(data instanceof Uint8Array)) {
    started = start(data);
    return;
  }
  try {
    (await started).runErrand(data);
    postMessage(null);
  } catch (error) {
    reportError(error);
  }
});
