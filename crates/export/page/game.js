/**
 * @typedef {object} LevelData
 * @property {string} id
 * @property {number} number
 * @property {string} title
 * @property {string} author
 * @property {string} notes
 * @property {string} credits
 * @property {boolean} hasChains
 * @property {string[]} rows As in XSB, with `-` for the space around the level.
 * @property {[number, number] | null} par Moves and pushes.
 * @property {string | null} solution
 */
/** @typedef {{ letter: string, pushed: number[] }} Move `pushed` holds the squares that boxes left. */

const WAYS = "lurd";
/** @type {Record<string, string>} */
const BOX_OF = { $: "$", "*": "$", "[": "[", "{": "[", "]": "]", "}": "]" };
/** @type {Record<string, string>} */
const ON_GOAL = { " ": ".", "@": "+", $: "*", "[": "{", "]": "}" };

/** The rules. Squares are numbered row by row, on a board with a rim of walls around it. */
class Game {
  /** @param {LevelData} level */
  constructor(level) {
    this.level = level;
    this.width = level.rows[0].length + 2;
    this.height = level.rows.length + 2;
    const rim = "!".repeat(this.width);
    /** The board as it began, with `!` for the rim. */
    this.start = rim + level.rows.map((row) => `!${row}!`).join("") + rim;
    this.boxes = Array.from(this.start, (symbol) => BOX_OF[symbol] ?? "");
    this.goals = this.boxes.flatMap((_, square) => (this.isGoal(square) ? [square] : []));
    this.player = this.start.search(/[@+]/);
    this.pushes = 0;
    /** @type {Move[]} */
    this.made = [];
    /** @type {string[]} The next one last. */
    this.undone = [];
  }

  /** @param {number} square @returns {boolean} */
  isWall(square) {
    return this.start[square] === "#" || this.start[square] === "!";
  }

  /** @param {number} square @returns {boolean} */
  isGoal(square) {
    return ".*+{}".includes(this.start[square]);
  }

  /** @returns {boolean} */
  isSolved() {
    return this.pushes > 0 && this.goals.every((goal) => this.boxes[goal] !== "");
  }

  /** @param {string} letter @returns {number} */
  offset(letter) {
    return [-1, -this.width, 1, this.width][WAYS.indexOf(letter.toLowerCase())];
  }

  /** @returns {string} */
  letters() {
    return this.made.map((move) => move.letter).join("");
  }

  /** @param {string} way @returns {boolean} Whether the player could move. */
  step(way) {
    const offset = this.offset(way);
    const pushed = this.pushedBy(offset);
    if (!pushed) return false;
    this.shift(pushed, offset);
    this.player += offset;
    this.pushes += Number(pushed.length > 0);
    const letter = pushed.length > 0 ? way.toUpperCase() : way.toLowerCase();
    this.made.push({ letter, pushed });
    if (this.undone.pop() !== letter) this.undone = [];
    return true;
  }

  /** @param {number} offset @returns {number[] | null} Null if the move is blocked. */
  pushedBy(offset) {
    const movers = new Set([this.player]);
    for (const mover of movers) {
      const ahead = mover + offset;
      if (this.isWall(ahead)) return null;
      const box = this.boxes[ahead];
      if (box === "") continue;
      if (mover !== this.player && !this.level.hasChains) return null;
      movers.add(ahead);
      if (box !== "$") movers.add(box === "[" ? ahead + 1 : ahead - 1);
    }
    return [...movers].slice(1);
  }

  /** @param {number[]} squares @param {number} offset @returns {void} */
  shift(squares, offset) {
    const lifted = squares.map((square) => this.boxes[square]);
    for (const square of squares) this.boxes[square] = "";
    for (const [index, square] of squares.entries()) this.boxes[square + offset] = lifted[index];
  }

  /** @returns {boolean} Whether there was a move to take back. */
  undo() {
    const move = this.made.pop();
    if (!move) return false;
    const offset = this.offset(move.letter);
    this.shift(move.pushed.map((square) => square + offset), -offset);
    this.player -= offset;
    this.pushes -= Number(move.pushed.length > 0);
    this.undone.push(move.letter);
    return true;
  }

  /** @returns {boolean} Whether there was a move to make again. */
  redo() {
    const letter = this.undone.at(-1);
    return letter !== undefined && this.step(letter);
  }

  /** The moves can then be redone. @returns {void} */
  restart() {
    while (this.made.length > 0) this.undo();
  }

  /** Stops at the first letter that is no legal move. @param {string} letters @returns {void} */
  play(letters) {
    for (const letter of letters) {
      if (!WAYS.includes(letter.toLowerCase()) || !this.step(letter)) return;
    }
  }

  /** A shortest walk, or the push of a box beside the player. @param {number} target @returns {string} */
  routeTo(target) {
    const otherHalf = target + ({ "[": 1, "]": -1 }[this.boxes[target]] ?? 0);
    const push = [...WAYS].find((way) => [target, otherHalf].includes(this.player + this.offset(way)));
    if (push) return push;
    /** @type {Map<number, string>} The last step to each square. */
    const reached = new Map([[this.player, ""]]);
    for (const square of reached.keys()) {
      for (const way of WAYS) {
        const next = square + this.offset(way);
        if (!reached.has(next) && !this.isWall(next) && this.boxes[next] === "") reached.set(next, way);
      }
      if (reached.has(target)) break;
    }
    let [route, square] = ["", target];
    for (let way = reached.get(square); way; way = reached.get(square)) {
      route = way + route;
      square -= this.offset(way);
    }
    return route;
  }

  /** @param {number} square @returns {string} What is on it now, as in XSB. */
  symbolAt(square) {
    if (this.isWall(square)) return "#";
    const piece = square === this.player ? "@" : this.boxes[square] || " ";
    return this.isGoal(square) ? ON_GOAL[piece] : piece;
  }

  /** @returns {string[]} The position, as in XSB. */
  rows() {
    return this.level.rows.map((row, y) =>
      Array.from(row, (_, x) => this.symbolAt((y + 1) * this.width + x + 1)).join("").trimEnd(),
    );
  }
}
