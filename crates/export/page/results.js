
const RESULTS_VERSION = 2;

/** The tester's name and comments, and the file that takes their results to the designer. */
class Results {
  /** @param {PackData} pack @param {Progress} progress @param {Attempts} attempts @param {() => void} onClear */
  constructor(pack, progress, attempts, onClear) {
    this.pack = pack;
    this.progress = progress;
    this.attempts = attempts;
    /** The one that the comment is on. */
    this.level = pack.levels[0];
    this.name = /** @type {HTMLInputElement} */ (element("tester"));
    this.comment = /** @type {HTMLTextAreaElement} */ (element("comment"));
    this.text = /** @type {HTMLTextAreaElement} */ (element("results-text"));
    this.name.addEventListener("input", () => progress.write("name", this.name.value));
    this.comment.addEventListener("input", () => {
      attempts.change(this.level, (log) => (log.comment = this.comment.value));
      this.enable();
    });
    element("results").addEventListener("click", () => this.download());
    element("copy").addEventListener("click", () => this.copy());
    element("clear").addEventListener("click", () => {
      if (!confirm("Clear your name, and your progress, attempts and comments on this pack?")) return;
      for (const key of ["name", "tester", ...pack.levels.flatMap(({ id }) => [id, `log/${id}`])]) progress.remove(key);
      onClear();
    });
  }

  /** @param {LevelData} level @returns {void} */
  show(level) {
    this.level = level;
    this.name.value = this.progress.read("name") ?? "";
    this.comment.value = this.attempts.of(level).comment;
    this.text.hidden = true;
    say("comment-label", `Your comment on ${captionOf(level)}`);
    say("copy", "Copy as text");
    this.enable();
  }

  /** @returns {void} */
  enable() {
    const isEmpty = !this.pack.levels.some((level) => this.isPlayed(level));
    for (const id of ["results", "copy"]) element(id).toggleAttribute("disabled", isEmpty);
  }

  /** @param {LevelData} level @returns {boolean} */
  isPlayed(level) {
    const [{ best, attempt, undone }, { attempts, comment }] = [this.progress.of(level), this.attempts.of(level)];
    return best + attempt + undone + comment.trim() !== "" || attempts.some(hasMoves);
  }

  /** Random. By it, a later file replaces an earlier one. @returns {string} */
  tester() {
    const random = () => Array.from(crypto.getRandomValues(new Uint8Array(8)), (it) => it.toString(16).padStart(2, "0"));
    const tester = this.progress.read("tester") ?? random().join("");
    this.progress.write("tester", tester);
    return tester;
  }

  /** @returns {void} */
  download() {
    const slug = (/** @type {string} */ text) => text.match(/[\p{L}\p{N}]+/gu)?.join("-").slice(0, 30);
    const parts = [slug(this.pack.title) ?? "pack", slug(this.name.value), this.tester().slice(0, 4), "results.sok"];
    // Without a type, Android and Safari add `.txt` to the name.
    const [link, type] = [document.createElement("a"), "application/octet-stream"];
    link.href = URL.createObjectURL(new Blob([this.asPack()], { type }));
    link.download = parts.filter(Boolean).join("-");
    link.click();
  }

  /** @returns {Promise<void>} */
  async copy() {
    this.text.value = this.asPack();
    try {
      await navigator.clipboard.writeText(this.text.value);
      say("copy", "Copied");
    } catch {
      // The browser has refused, so the tester copies it by hand.
      this.text.hidden = false;
      this.text.select();
    }
  }

  /** A pack of the levels that were played. What other programs cannot use is in comments. @returns {string} */
  asPack() {
    const played = this.pack.levels.filter((level) => this.isPlayed(level));
    const name = oneLine(this.progress.read("name") ?? "");
    const head = { version: RESULTS_VERSION, tester: this.tester(), name, saved: Date.now(), levels: played.length };
    const lines = [`; playtest-results: ${asciiJson(head)}`, `Title: ${oneLine(this.pack.title)} (a tester's results)`];
    return `${[...lines, ...played.flatMap((level) => this.linesOf(level))].join("\n")}\n`;
  }

  /** @param {LevelData} level @returns {string[]} */
  linesOf(level) {
    const [result, log] = [this.progress.of(level), this.attempts.of(level)];
    // A tester who gives up has often restarted first.
    const [best, attempt] = [result.best, result.attempt || (result.best === "" ? result.undone : "")];
    const rows = new Game(level).rows().map((row) => row || "-");
    const lines = [""];
    // Without this, a board that lacks walls could be taken for text.
    if (rows.length < 3 || rows.some((row) => !/^ *#.*#$/.test(row))) {
      lines.push(`; sokoforge: board ${level.rows[0].length}x${rows.length}`);
    }
    lines.push(...rows, `Title: ${oneLine(level.title) || level.number}`);
    if (level.author !== "") lines.push(`Author: ${oneLine(level.author)}`);
    if (level.hasChains) lines.push("Rules: warehouse");
    // A page that kept no attempts has left only its progress.
    const isLogged = log.attempts.some(hasMoves) || best + attempt === "";
    lines.push(`; playtest: ${asciiJson({ number: level.number, ...(isLogged ? log : { comment: log.comment }) })}`);
    // JSoko takes moves for a solution only under a label with that word.
    if (best !== "") lines.push("", "Solved by a tester (solution)", best);
    if (attempt !== "") lines.push("", "Unfinished attempt", attempt);
    return lines;
  }
}

/** No encoding can spoil it, and no character can break its line. @param {object} value @returns {string} */
function asciiJson(value) {
  // Half of a pair is left where a field's limit has cut an emoji.
  const whole = JSON.stringify(value, (_, it) => (typeof it === "string" ? it.replace(/\p{Cs}/gu, "") : it));
  return whole.replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** @param {string} text @returns {string} */
function oneLine(text) {
  return text.replace(/[\p{Cc}\s]+/gu, " ").trim();
}
