
/**
 * @typedef {object} PackData
 * @property {string} title
 * @property {string} author
 * @property {string} notes
 * @property {string} credits Its copyright and licence.
 * @property {LevelData[]} levels
 * @property {Art} art
 */

const WATCH_MILLISECONDS = 140;
/** A larger board is not spelt out for screen readers. */
const MAX_SPELT_SQUARES = 10_000;
const ZOOM_STEP = 1.25;
/** @type {Record<string, number>} */
const ZOOM_OF_KEY = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP };
/** @type {Record<string, string>} */
const WAY_OF_KEY = { arrowleft: "l", arrowup: "u", arrowright: "r", arrowdown: "d", a: "l", w: "u", d: "r", s: "d" };
/** @type {Record<string, string>} */
const BUTTON_OF_KEY = {
  z: "undo", u: "undo", backspace: "undo", y: "redo", r: "restart", home: "restart", f: "zoom",
  pageup: "previous", p: "previous", pagedown: "next", n: "next", l: "open-list", g: "open-list", enter: "go-on",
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

/** As words where there is room for them. @param {[number, number]} score @returns {string} */
function briefly(score) {
  return matchMedia("(max-width: 600px), (max-height: 480px)").matches ? score.join("/") : inWords(score);
}

/** On a layout without Latin letters, a key stands for the letter in its place. @param {KeyboardEvent} event @returns {string} */
function keyOf({ key, code }) {
  const letter = /^[ -~]+$/.test(key) ? undefined : /^Key(.)$/.exec(code)?.[1];
  return (letter ?? key).toLowerCase();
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
    const unsolved = pack.levels.findIndex((level) => this.progress.of(level).best === "");
    this.index = this.addressed() ?? Math.max(0, unsolved);
    this.list = new LevelList(pack, this.progress, (index) => this.open(index));
    this.attempts = new Attempts(this.progress);
    this.results = new Results(pack, this.progress, this.attempts, () => this.open(this.index));
    this.stopwatch = new Stopwatch(this.attempts, () => (this.isThinking() ? this.game.level : null));
    /** What was stored for the level when this tab last looked. */
    this.seen = "";
    this.game = new Game(pack.levels[this.index]);
    this.board = new Board(/** @type {HTMLCanvasElement} */ (element("board")), pack.art, this.game);
    /** @type {number | undefined} The timer that plays the designer's solution, while that is shown. */
    this.watching = undefined;
    this.prefersDark = matchMedia("(prefers-color-scheme: dark)");
    this.listen();
    element("watch").hidden = pack.levels.every((level) => level.solution === null);
    this.followTheme();
    this.open(this.index);
  }

  /** Whether the time counts for the level in view. @returns {boolean} */
  isThinking() {
    return this.watching === undefined && !this.list.isOpen() && !this.game.isSolved();
  }

  /** @param {string} typed @returns {void} */
  openList(typed) {
    this.results.show(this.game.level);
    this.list.open(this.index, typed);
    this.stopwatch.read();
  }

  /** The index of the level whose number ends the address. @returns {number | undefined} */
  addressed() {
    const index = this.pack.levels.findIndex((level) => `#${level.number}` === location.hash);
    return index < 0 ? undefined : index;
  }

  /** @returns {void} */
  listen() {
    /** @type {Record<string, () => void>} */
    const actions = {
      undo: () => this.change(() => this.game.undo()),
      redo: () => this.change(() => this.game.redo()),
      restart: () => this.change(() => this.game.restart(), true),
      watch: () => (this.watching === undefined ? this.watch() : this.open(this.index)),
      previous: () => this.open(this.index - 1),
      next: () => this.open(this.index + 1),
      "go-on": () => this.goOn(),
      zoom: () => this.zoom(() => this.board.toggleZoom()),
      "open-list": () => this.openList(""),
      theme: () => this.toggleTheme(),
    };
    for (const [id, action] of Object.entries(actions)) element(id).addEventListener("click", action);
    // Enter is then for the next level, and not for the button that was last clicked.
    document.addEventListener("click", (event) => event.detail > 0 && !this.list.isOpen() && dropFocus());
    this.list.dialog.addEventListener("close", dropFocus);
    this.list.dialog.addEventListener("close", () => this.stopwatch.read());
    document.addEventListener("keydown", (event) => this.press(event));
    listenForGestures(this.board.canvas, {
      swipe: (way) => this.move(way),
      tap: (x, y) => this.tap(x, y),
      pinch: (factor, pan) => this.zoom(() => this.board.zoom(factor, pan)),
    });
    addEventListener("hashchange", () => this.open(this.addressed() ?? this.index));
    addEventListener("storage", () => this.watching === undefined && this.followOtherTabs());
    new ResizeObserver(() => this.show()).observe(this.board.canvas);
    this.prefersDark.addEventListener("change", () => this.followTheme());
  }

  /** @param {KeyboardEvent} event @returns {void} */
  press(event) {
    const key = keyOf(event);
    const isChord = event.altKey || ((event.ctrlKey || event.metaKey) && key !== "z" && key !== "y");
    if (this.list.isOpen() || isChord || (key === "enter" && event.target instanceof HTMLButtonElement)) return;
    const button = key === "z" && event.shiftKey ? "redo" : BUTTON_OF_KEY[key];
    if (WAY_OF_KEY[key]) {
      dropFocus();
      this.move(WAY_OF_KEY[key]);
    } else if (ZOOM_OF_KEY[key]) {
      this.zoom(() => this.board.zoom(ZOOM_OF_KEY[key], [0, 0]));
    } else if (/^\d$/.test(key)) {
      this.openList(key);
    } else if (button) {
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
    if (this.watching === undefined) this.followOtherTabs();
    const before = this.game.made.length;
    if (this.game.isSolved()) return;
    this.change(() => this.game.play(letters));
    if (this.game.made.length > before) this.slide();
  }

  /**
   * While a solution is shown, anything goes back to the player's own moves.
   * @param {() => void} act @param {boolean} isRestart @returns {void}
   */
  change(act, isRestart = false) {
    if (this.watching !== undefined) {
      this.open(this.index);
      return;
    }
    this.followOtherTabs();
    const state = () => `${this.game.letters()} ${this.game.undone.length}`;
    const [before, moves] = [state(), this.game.letters()];
    this.stopwatch.read();
    act();
    if (state() === before) return;
    if (isRestart) this.attempts.addRestart(this.game.level, moves);
    else this.attempts.addMoves(this.game.level, moves, this.game.letters());
    [this.board.movedAt, this.board.pan] = [-Infinity, [0, 0]];
    this.progress.record(this.game);
    this.seen = this.progress.read(this.game.level.id) ?? "";
    this.show();
  }

  /** Tabs share one attempt, so that none erases what another has played. @returns {void} */
  followOtherTabs() {
    if ((this.progress.read(this.game.level.id) ?? "") !== this.seen) this.resume();
  }

  /** @returns {void} */
  resume() {
    const level = this.pack.levels[this.index];
    this.game = this.board.game = new Game(level);
    const { attempt, undone } = this.progress.of(level);
    this.game.play(attempt);
    this.game.undone = [...undone].reverse();
    this.seen = this.progress.read(level.id) ?? "";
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
    if (index !== this.index) [this.board.chosenSquare, this.board.pan] = [null, [0, 0]];
    [this.index, this.watching] = [index, undefined];
    this.list.dialog.close();
    try {
      history.replaceState(null, "", `#${level.number}`);
    } catch {
      // A frame may forbid it, and Safari allows only so many in a minute.
    }
    say("title", captionOf(level));
    say("credit", level.author === "" ? this.pack.title : `${this.pack.title}, by ${level.author}`);
    say("notes", level.notes);
    say("terms", [level.credits, this.pack.credits].join("\n").trim().replaceAll("\n", " · "));
    this.resume();
  }

  /** To the next level that is unsolved, or else the list. @returns {void} */
  goOn() {
    const { levels } = this.pack;
    const open = levels.flatMap((level, index) => (this.progress.of(level).best === "" ? [index] : []));
    const next = open.find((index) => index > this.index) ?? open.at(0) ?? this.index + 1;
    if (next < levels.length) this.open(next);
    else this.openList("");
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
    this.stopwatch.read();
    const { game, board } = this;
    const { best } = this.progress.of(game.level);
    const isSolved = game.isSolved() && this.watching === undefined;
    say("score", inWords([game.made.length, game.pushes]));
    say("par", game.level.par ? `Par: ${briefly(game.level.par)}` : "");
    say("best", best === "" ? "" : `Your best: ${briefly(scoreOf(best))}`);
    say("status", isSolved ? "Solved!" : this.advice());
    element("status").classList.toggle("solved", isSolved);
    say("watch", this.watching === undefined ? "Solution" : "My moves");
    const usable = {
      watch: game.level.solution !== null,
      "go-on": isSolved,
      undo: game.made.length > 0,
      restart: game.made.length > 0,
      redo: game.undone.length > 0,
      previous: this.index > 0,
      next: this.index + 1 < this.pack.levels.length,
    };
    for (const [id, isUsable] of Object.entries(usable)) element(id).toggleAttribute("disabled", !isUsable);
    say("diagram", game.start.length > MAX_SPELT_SQUARES ? "" : game.rows().join("\n"));
    board.draw();
    element("zoom").hidden = board.isWhole && board.isLarge();
    say("zoom", board.isWhole ? "Zoom in" : "Whole board");
  }

  /** @returns {string} */
  advice() {
    if (this.watching !== undefined) return "This is the designer's solution.";
    if (this.game.made.length > 0) return "";
    const how = matchMedia("(pointer: coarse)").matches ? "Swipe or tap." : "Arrows move, or click a square.";
    return `${this.game.level.hasChains ? "Boxes push each other here." : "Push a box onto each goal."} ${how}`;
  }

  /** @param {() => void} act @returns {void} */
  zoom(act) {
    act();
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
