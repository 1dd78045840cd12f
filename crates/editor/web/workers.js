// Without shared memory a busy worker hears nothing, so the only way to stop one is to end it.

/** Most errands end by themselves within this, which spares starting another worker. */
const GRACE_MILLISECONDS = 100;
/** A module's memory never shrinks, so a worker that has been busy for longer is not used again. */
const LONG_ERRAND_MILLISECONDS = 2000;
const MAX_IDLE = 2;

/** A copy in memory, so that a new worker needs no network. @param {string} name @returns {Promise<string>} */
async function localCopy(name) {
  const response = await fetch(new URL(name, import.meta.url));
  return URL.createObjectURL(new Blob([await response.text()], { type: "text/javascript" }));
}

export class Workers {
  /** @param {WebAssembly.Module} module @returns {Promise<Workers>} */
  static async start(module) {
    const [worker, script] = await Promise.all(["worker.js", "editor.js"].map(localCopy));
    return new Workers(worker, { script, module });
  }

  /** @param {string} address @param {{ script: string, module: WebAssembly.Module }} program */
  constructor(address, program) {
    this.address = address;
    this.program = program;
    this.idle = [this.spawn()];
  }

  /** @returns {Worker} */
  spawn() {
    const worker = new Worker(this.address, { type: "module" });
    worker.postMessage(this.program);
    return worker;
  }

  /**
   * @param {Uint8Array} errand @param {(news: Uint8Array) => void} onNews
   * @param {(hasFailed: boolean) => void} onEnd @returns {() => void} Cancels it. Neither is called after that.
   */
  run(errand, onNews, onEnd) {
    const worker = this.idle.shift() ?? this.spawn();
    if (this.idle.length === 0) this.idle.push(this.spawn());
    const began = performance.now();
    /** @type {number | undefined} Set once it is cancelled. */
    let deadline;
    /** @param {boolean} hasFailed @returns {void} */
    const end = (hasFailed) => {
      clearTimeout(deadline);
      worker.onmessage = worker.onerror = null;
      const isFit = !hasFailed && performance.now() - began < LONG_ERRAND_MILLISECONDS;
      if (isFit && this.idle.length < MAX_IDLE) this.idle.unshift(worker);
      else worker.terminate();
      if (deadline === undefined) onEnd(hasFailed);
    };
    worker.onmessage = ({ data }) => {
      if (data === null) end(false);
      else if (deadline === undefined) onNews(data);
    };
    worker.onerror = () => end(true);
    worker.postMessage(errand);
    return () => {
      if (worker.onmessage) deadline ??= setTimeout(() => end(true), GRACE_MILLISECONDS);
    };
  }
}
