
/**
 * @typedef {object} PackData
 * @property {string} title
 * @property {string} author
 * @property {string} notes
 * @property {string} credits Its copyright and licence.
 * @property {LevelData[]} levels
 * @property {Record<string, Stroke[]>} sprites
 */

const WATCH_MILLISECONDS = 140;
/** A larger board is not spelt out for screen readers. */
const MAX_SPELT_SQUARES = 10_000;
/** @type {Record<string, string>} */
const WAY_OF_KEY = { arrowleft: "l", arrowup: "u", arrowright: "r", arrowdown: "d", a: "l", w: "u", d: "r", s: "d" };
/** @type {Record<string, string>} */
const BUTTON_OF_KEY = {
  z: "undo", u: "undo", backspace: "undo", y: "redo", r: "restart", home: "restart", f: "zoom",
  pageup: "previous", p: "previous", pagedown: "next", n: "next", l: "open-list", enter: "go-on",
};

/** @param {string} id @returns {HTMLElement} */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id @param {string} text @returns {void} */
function say(id, text) {
  // A screen reader would repeat a text that is set again.
  if (element(id).textContent !== text) element(id).textContent = text;
}

/** @param {[number, number]} score @returns {string} */
function inWords([moves, pushes]) {
  return `${moves} ${moves === 1 ? "move" : "moves"}, ${pushes} ${pushes === 1 ? "push" : "pushes"}`;
}

/** @param {LevelData} level @returns {string} */
function captionOf({ number, title }) {
  const plain = `Level ${number}`;
  if (title === "" || title === String(number) || title === plain) return plain;
  return /^\d+$/.test(title) ? `${plain} (${title})` : `${number}. ${title}`;
}

class Page {
  /** @param {PackData} pack */
  constructor(pack) {
    this.pack = pack;
    this.progress = new Progress(() => (element("warning").hidden = false));
    this.index = Math.max(0, pack.levels.findIndex((level) => this.progress.of(level).best === ""));
    this.list = /** @type {HTMLDialogElement} */ (element("list"));
    this.game = new Game(pack.levels[this.index]);
    this.board = new Board(/** @type {HTMLCanvasElement} */ (element("board")), pack.sprites, this.game);
    /** @type {number | undefined} The timer that plays the designer's solution, while that is shown. */
    this.watching = undefined;
    this.prefersDark = matchMedia("(prefers-color-scheme: dark)");
    this.listen();
    this.followTheme();
    this.open(this.index);
  }

  /** @returns {void} */
  listen() {
    /** @type {Record<string, () => void>} */
    const actions = {
      undo: () => this.change(() => this.game.undo()),
      redo: () => this.change(() => this.game.redo()),
      restart: () => this.change(() => this.game.restart()),
      watch: () => (this.watching === undefined ? this.watch() : this.open(this.index)),
      previous: () => this.open(this.index - 1),
      next: () => this.open(this.index + 1),
      "go-on": () => this.goOn(),
      zoom: () => this.toggleZoom(),
      "open-list": () => this.openList(),
      "close-list": () => this.list.close(),
      results: () => this.downloadResults(),
      theme: () => this.toggleTheme(),
    };
    for (const [id, action] of Object.entries(actions)) element(id).addEventListener("click", action);
    // Enter is then for the next level, and not for the button that was last clicked.
    document.addEventListener("click", (event) => event.detail > 0 && !this.list.open && dropFocus());
    this.list.addEventListener("close", dropFocus);
    document.addEventListener("keydown", (event) => this.press(event));
    listenForGestures(this.board.canvas, (way) => this.move(way), (x, y) => this.tap(x, y));
    new ResizeObserver(() => this.show()).observe(this.board.canvas);
    this.prefersDark.addEventListener("change", () => this.followTheme());
  }

  /** @param {KeyboardEvent} event @returns {void} */
  press(event) {
    const key = event.key.toLowerCase();
    const isChord = event.altKey || ((event.ctrlKey || event.metaKey) && key !== "z" && key !== "y");
    if (this.list.open || isChord || (key === "enter" && event.target instanceof HTMLButtonElement)) return;
    const button = key === "z" && event.shiftKey ? "redo" : BUTTON_OF_KEY[key];
    if (WAY_OF_KEY[key]) {
      dropFocus();
      this.move(WAY_OF_KEY[key]);
    } else if (button && !element(button).hidden) {
      element(button).click();
    } else {
      return;
    }
    event.preventDefault();
  }

  /** @param {number} x @param {number} y @returns {void} */
  tap(x, y) {
    const square = this.board.squareAt(x, y);
    if (square !== null) this.move(this.game.routeTo(square));
  }

  /** @param {string} letters @returns {void} */
  move(letters) {
    const before = this.game.made.length;
    if (this.game.isSolved()) return;
    this.change(() => this.game.play(letters));
    if (this.game.made.length > before) this.slide();
  }

  /** While a solution is shown, anything goes back to the player's own moves. @param {() => void} act @returns {void} */
  change(act) {
    if (this.watching !== undefined) {
      this.open(this.index);
      return;
    }
    act();
    this.board.movedAt = -Infinity;
    this.progress.record(this.game);
    this.show();
  }

  /** @returns {void} */
  slide() {
    if (matchMedia("(prefers-reduced-motion)").matches) return;
    this.board.movedAt = performance.now();
    this.board.draw();
  }

  /** @param {number} index @returns {void} */
  open(index) {
    clearInterval(this.watching);
    const level = this.pack.levels[index];
    [this.index, this.watching] = [index, undefined];
    this.game = this.board.game = new Game(level);
    const { attempt, undone } = this.progress.of(level);
    this.game.play(attempt);
    this.game.undone = [...undone].reverse();
    this.list.close();
    say("title", captionOf(level));
    say("credit", level.author === "" ? this.pack.title : `${this.pack.title}, by ${level.author}`);
    say("notes", level.notes);
    say("terms", [level.credits, this.pack.credits].join("\n").trim().replaceAll("\n", " · "));
    this.show();
  }

  /** To the next level that is unsolved, or else the list. @returns {void} */
  goOn() {
    const { levels } = this.pack;
    const open = levels.flatMap((level, index) => (this.progress.of(level).best === "" ? [index] : []));
    const next = open.find((index) => index > this.index) ?? open.at(0) ?? this.index + 1;
    if (next < levels.length) this.open(next);
    else this.openList();
  }

  /** @returns {void} */
  watch() {
    const game = (this.game = this.board.game = new Game(this.game.level));
    this.watching = setInterval(() => {
      const letter = game.level.solution?.[game.made.length];
      if (!letter) return;
      game.step(letter);
      this.show();
      this.slide();
    }, WATCH_MILLISECONDS);
    this.show();
  }

  /** @returns {void} */
  show() {
    const { game, board } = this;
    const { best } = this.progress.of(game.level);
    const isSolved = game.isSolved() && this.watching === undefined;
    say("score", inWords([game.made.length, game.pushes]));
    say("par", game.level.par ? `Par: ${inWords(game.level.par)}` : "");
    say("best", best === "" ? "" : `Your best: ${inWords(scoreOf(best))}`);
    say("status", isSolved ? "Solved!" : this.advice());
    element("status").classList.toggle("solved", isSolved);
    say("watch", this.watching === undefined ? "Show solution" : "Back to my moves");
    element("watch").hidden = game.level.solution === null || isSolved;
    element("go-on").hidden = !isSolved;
    const usable = {
      undo: game.made.length > 0,
      restart: game.made.length > 0,
      redo: game.undone.length > 0,
      previous: this.index > 0,
      next: this.index + 1 < this.pack.levels.length,
    };
    for (const [id, isUsable] of Object.entries(usable)) element(id).toggleAttribute("disabled", !isUsable);
    say("diagram", game.start.length > MAX_SPELT_SQUARES ? "" : game.rows().join("\n"));
    board.draw();
    element("zoom").hidden = board.fits;
    say("zoom", board.showsAll ? "Zoom in" : "Whole board");
  }

  /** @returns {string} */
  advice() {
    if (this.watching !== undefined) return "This is the designer's solution.";
    if (this.game.made.length > 0) return "";
    const how = matchMedia("(pointer: coarse)").matches ? "Swipe, or tap a square." : "Arrows move, or click a square.";
    return `${this.game.level.hasChains ? "Boxes push each other here." : "Push a box onto each goal."} ${how}`;
  }

  /** @returns {void} */
  openList() {
    const { title, author, notes, levels } = this.pack;
    const results = levels.map((level) => this.progress.of(level));
    const items = document.createDocumentFragment();
    for (const [index, result] of results.entries()) items.append(this.listItem(index, result));
    element("levels").replaceChildren(items);
    say("pack-title", author === "" ? title : `${title}, by ${author}`);
    say("pack-notes", notes);
    say("pack-terms", this.pack.credits);
    say("progress", `${results.filter(({ best }) => best !== "").length} of ${levels.length} solved`);
    element("results").toggleAttribute("disabled", results.every((it) => it.best + it.attempt + it.undone === ""));
    this.list.showModal();
    element("levels").children[this.index].querySelector("button")?.focus();
  }

  /** @param {number} index @param {Result} result @returns {HTMLElement} */
  listItem(index, { best, attempt, undone }) {
    const [item, button, name, state] = ["li", "button", "span", "small"].map((tag) => document.createElement(tag));
    name.textContent = captionOf(this.pack.levels[index]);
    state.textContent = attempt + undone === "" ? "Not played" : "Begun";
    if (best !== "") state.textContent = `✓ ${inWords(scoreOf(best))}`;
    button.classList.toggle("done", best !== "");
    if (index === this.index) button.setAttribute("aria-current", "true");
    button.addEventListener("click", () => this.open(index));
    button.append(name, state);
    item.append(button);
    return item;
  }

  /** @returns {void} */
  downloadResults() {
    const { title, levels } = this.pack;
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([this.progress.asPack(title, levels)]));
    link.download = `${title.match(/[\p{L}\p{N}]+/gu)?.join("-").slice(0, 60) ?? "pack"}-results.sok`;
    link.click();
  }

  /** @returns {void} */
  toggleZoom() {
    this.board.showsAll = !this.board.showsAll;
    this.show();
  }

  /** @returns {void} */
  toggleTheme() {
    this.progress.write("theme", this.board.isDark ? "light" : "dark");
    this.followTheme();
  }

  /** @returns {void} */
  followTheme() {
    const chosen = this.progress.read("theme");
    this.board.isDark = chosen === null ? this.prefersDark.matches : chosen === "dark";
    document.documentElement.classList.toggle("dark", this.board.isDark);
    say("theme", this.board.isDark ? "Light colours" : "Dark colours");
    this.board.draw();
  }
}

/** @returns {void} */
function dropFocus() {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

new Page(JSON.parse(element("pack").textContent ?? ""));
