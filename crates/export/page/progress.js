
/** @typedef {{ best: string, attempt: string, undone: string }} Result Any may be empty. */

/** The number is the version of what is stored. */
const STORE_PREFIX = "sokoforge-page/1/";
const STORED_RESULT = /^([lurd]*) ([lurd]*) ([lurd]*)$/i;

/** What the player has done. Each level is stored apart, by its board, so two tabs keep each other's. */
class Progress {
  /** @param {() => void} onFailure */
  constructor(onFailure) {
    this.onFailure = onFailure;
    /** @type {Map<string, string>} What the browser has refused to store. */
    this.unstored = new Map();
  }

  /** @param {string} key @returns {string | null} */
  read(key) {
    try {
      return this.unstored.get(key) ?? localStorage.getItem(STORE_PREFIX + key);
    } catch {
      return null;
    }
  }

  /** @param {string} key @param {string} text @returns {void} */
  write(key, text) {
    try {
      localStorage.setItem(STORE_PREFIX + key, text);
      this.unstored.delete(key);
    } catch {
      this.unstored.set(key, text);
      this.onFailure();
    }
  }

  /** @param {string} key @returns {void} */
  remove(key) {
    this.unstored.delete(key);
    try {
      localStorage.removeItem(STORE_PREFIX + key);
    } catch {
      this.onFailure();
    }
  }

  /** @param {LevelData} level @returns {Result} */
  of(level) {
    const [, best = "", attempt = "", undone = ""] = STORED_RESULT.exec(this.read(level.id) ?? "") ?? [];
    return { best, attempt, undone };
  }

  /** @param {Game} game @returns {void} */
  record(game) {
    let { best } = this.of(game.level);
    const letters = game.letters();
    if (game.isSolved() && (best === "" || isBetter(letters, best))) best = letters;
    const unfinished = game.isSolved() ? ["", ""] : [letters, [...game.undone].reverse().join("")];
    this.write(game.level.id, [best, ...unfinished].join(" "));
  }
}

/** @param {string} letters @returns {[number, number]} Moves and pushes. */
function scoreOf(letters) {
  return [letters.length, letters.replace(/[a-z]/g, "").length];
}

/** Pushes count first, as they do for par. @param {string} letters @param {string} other @returns {boolean} */
function isBetter(letters, other) {
  const [[moves, pushes], [otherMoves, otherPushes]] = [scoreOf(letters), scoreOf(other)];
  return pushes < otherPushes || (pushes === otherPushes && moves < otherMoves);
}
