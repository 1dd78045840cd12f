// Texts under keys, in IndexedDB, and which tab may write which.

const DATABASE = "sokoforge-editor";
const TABLE = "texts";
/** The editor knows these two too. */
const SESSION_PREFIX = "session/";
const RECORDS_PREFIX = "records/";
const TAB_KEY = "sokoforge-editor/session";

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * Gives this load of the page a session of its own, and holds a lock on it until the tab closes.
 * @returns {Promise<{ key: string, previous: string | null, open: string[] }>}
 */
export async function claimSession() {
  const key = SESSION_PREFIX + crypto.getRandomValues(new Uint32Array(3)).join("-");
  /** @type {string | null} */
  let previous = null;
  try {
    previous = sessionStorage.getItem(TAB_KEY);
    sessionStorage.setItem(TAB_KEY, key);
    const { held = [] } = await navigator.locks.query();
    void navigator.locks.request(key, () => new Promise(() => {}));
    return { key, previous, open: held.map((lock) => lock.name ?? "") };
  } catch {
    // Plain HTTP has no locks. A new tab then goes on from a copy of another's work.
    return { key, previous, open: [] };
  }
}

export class Store {
  /** @param {(problem: unknown) => void} onState Gets the error while writing fails, and null once it works. */
  constructor(onState) {
    this.onState = onState;
    /** @type {IDBDatabase | null} */
    this.database = null;
    /** @type {Map<string, string | undefined>} What is not known to be stored. */
    this.pending = new Map();
    this.isPlanned = false;
    this.hasAsked = false;
    /** Carries records, as a key and a text, to the other tabs. */
    this.otherTabs = new BroadcastChannel(DATABASE);
  }

  /** @returns {Promise<IDBDatabase>} */
  async open() {
    const request = indexedDB.open(DATABASE, 1);
    request.onupgradeneeded = () => request.result.createObjectStore(TABLE);
    return (this.database = await resultOf(request));
  }

  /** @param {string[]} leftOut @returns {Promise<Record<string, string>>} */
  async readAll(leftOut) {
    try {
      const table = (await this.open()).transaction(TABLE).objectStore(TABLE);
      const [keys, texts] = await Promise.all([resultOf(table.getAllKeys()), resultOf(table.getAll())]);
      const all = keys.map((key, index) => [String(key), String(texts[index])]);
      return Object.fromEntries(all.filter(([key]) => !leftOut.includes(key)));
    } catch (error) {
      this.onState(error);
      return {};
    }
  }

  /** @param {string} key @param {string | undefined} text Without one, the key is removed. @returns {void} */
  set(key, text) {
    this.pending.set(key, text);
    if (key.startsWith(RECORDS_PREFIX)) {
      this.otherTabs.postMessage([key, text]);
      this.askToPersist();
    }
    if (!this.isPlanned) queueMicrotask(() => this.write());
    this.isPlanned = true;
  }

  /** Asks the browser not to clear what is stored when it lacks room, or after days without a visit. @returns {void} */
  askToPersist() {
    if (!this.hasAsked) void navigator.storage?.persist?.().catch(() => {});
    this.hasAsked = true;
  }

  /**
   * All or nothing, so that work is removed from one key only as it arrives under another.
   * @param {boolean} isRetry @returns {void}
   */
  write(isRetry = false) {
    this.isPlanned = false;
    if (!this.database) return;
    /** WebKit closes the database under a tab in the background. @param {unknown} problem @returns {void} */
    const fail = (problem) => {
      if (isRetry) return this.onState(problem);
      this.database?.close();
      this.open().then(() => this.write(true), () => this.onState(problem));
    };
    const changes = [...this.pending];
    /** @type {IDBTransaction | undefined} */
    let transaction;
    try {
      transaction = this.database.transaction(TABLE, "readwrite");
      for (const [key, text] of changes) {
        if (text === undefined) transaction.objectStore(TABLE).delete(key);
        else transaction.objectStore(TABLE).put(text, key);
      }
      transaction.onabort = () => fail(transaction?.error ?? "aborted");
      transaction.oncomplete = () => {
        for (const [key, text] of changes) if (this.pending.get(key) === text) this.pending.delete(key);
        this.onState(null);
      };
      // Else it would wait for this page, which may be about to close.
      transaction.commit();
    } catch (error) {
      if (transaction) transaction.onabort = null;
      transaction?.abort();
      fail(error);
    }
  }
}
