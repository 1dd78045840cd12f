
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

  /** A pack of the levels that were played. @param {string} title @param {LevelData[]} levels @returns {string} */
  asPack(title, levels) {
    const lines = [`Title: ${oneLine(title)} (a tester's results)`];
    for (const level of levels) {
      const result = this.of(level);
      // A tester who gives up has often restarted first.
      const [best, attempt] = [result.best, result.attempt || (result.best === "" ? result.undone : "")];
      if (best === "" && attempt === "") continue;
      const rows = new Game(level).rows().map((row) => row || "-");
      lines.push("");
      // Without this, a board that lacks walls could be taken for text.
      if (rows.length < 3 || rows.some((row) => !/^ *#.*#$/.test(row))) {
        lines.push(`; sokoforge: board ${level.rows[0].length}x${rows.length}`);
      }
      lines.push(...rows, `Title: ${oneLine(level.title) || level.number}`);
      if (level.author !== "") lines.push(`Author: ${oneLine(level.author)}`);
      if (level.hasChains) lines.push("Rules: warehouse");
      // JSoko takes moves for a solution only under a label with that word.
      if (best !== "") lines.push("", "Solved by a tester (solution)", best);
      if (attempt !== "") lines.push("", "Unfinished attempt", attempt);
    }
    return `${lines.join("\n")}\n`;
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

/** @param {string} text @returns {string} */
function oneLine(text) {
  return text.replace(/[\p{Cc}\s]+/gu, " ").trim();
}
