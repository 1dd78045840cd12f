
/** @typedef {[kind: string, light: string, dark: string, measures: number[]]} Stroke */
/** @typedef {{ side: number, isPixelArt: boolean, pictures: string[], indexes: Record<string, number> }} Skin */
/** @typedef {{ strokes?: Record<string, Stroke[]>, skin?: Skin }} Art Our own tiles, or a skin's. */

const LARGEST_SQUARE = 64;
/** A board whose squares would be smaller scrolls with the player. */
const SMALLEST_SQUARE = 12;
const ZOOMED_SQUARE = 28;
/** A finger hits a square of this size. */
const LARGE_SQUARE = 44;
const MOST_ZOOMED_SQUARE = 128;
const EVEN_SHARE = 0.75;
const SLIDE_MILLISECONDS = 80;
const STROKE_UNITS = 1000;

/** Draws a game on a canvas. All lengths are in the screen's own pixels. */
class Board {
  /** @param {HTMLCanvasElement} canvas @param {Art} art @param {Game} game */
  constructor(canvas, art, game) {
    this.canvas = canvas;
    this.art = art;
    this.game = game;
    this.isDark = false;
    /** @type {number | null} The size that the player has zoomed to, in the page's pixels. 0 shows all. */
    this.chosenSquare = null;
    /** How far they have moved the view off the player. */
    this.pan = [0, 0];
    this.isWhole = true;
    this.size = 1;
    /** Where the first square of the rim is. */
    this.corner = [0, 0];
    /** @type {Map<string, HTMLCanvasElement>} */
    this.sprites = new Map();
    /** The floor and the walls, and the view that they were drawn for. */
    this.ground = { canvas: document.createElement("canvas"), view: "" };
    /** When the last move was made, if it is to be seen sliding. */
    this.movedAt = -Infinity;
    this.frame = 0;
    this.pictures = (art.skin?.pictures ?? []).map((src) => Object.assign(new Image(), { src }));
    this.isLoading = this.pictures.length > 0;
    if (this.isLoading) void this.drawWhenLoaded();
  }

  /** Even a picture that the page itself holds takes a moment. @returns {Promise<void>} */
  async drawWhenLoaded() {
    await Promise.all(this.pictures.map((picture) => picture.decode()));
    this.isLoading = false;
    this.draw();
  }

  /** @param {number} x @param {number} y In the window. @returns {number | null} */
  squareAt(x, y) {
    const box = this.canvas.getBoundingClientRect();
    const [column, row] = [x - box.left, y - box.top].map((along, axis) =>
      Math.floor((along * devicePixelRatio - this.corner[axis]) / this.size),
    );
    const { width, height } = this.game;
    return column >= 0 && column < width && row >= 0 && row < height ? row * width + column : null;
  }

  /** @returns {boolean} */
  isLarge() {
    return this.size >= LARGE_SQUARE * devicePixelRatio;
  }

  /** @returns {void} */
  toggleZoom() {
    const larger = Math.max(LARGE_SQUARE, (1.5 * this.size) / devicePixelRatio);
    [this.chosenSquare, this.pan] = [this.isWhole ? larger : 0, [0, 0]];
  }

  /** @param {number} factor @param {number[]} pan In the page's pixels. @returns {void} */
  zoom(factor, pan) {
    this.chosenSquare = factor * (this.chosenSquare || this.size / devicePixelRatio);
    this.pan = this.pan.map((along, axis) => along * factor + pan[axis] * devicePixelRatio);
  }

  /** @returns {void} */
  layOut() {
    const { canvas, game } = this;
    const room = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== room[0] || canvas.height !== room[1]) [canvas.width, canvas.height] = room;
    const sides = [game.width, game.height];
    const fitting = Math.min(...room.map((side, axis) => side / (sides[axis] - 1.5)));
    const whole = Math.min(fitting / devicePixelRatio, LARGEST_SQUARE);
    const usual = whole >= SMALLEST_SQUARE ? whole : ZOOMED_SQUARE;
    const wanted = Math.min(Math.max(this.chosenSquare ?? usual, whole), MOST_ZOOMED_SQUARE);
    if (this.chosenSquare) this.chosenSquare = wanted;
    this.isWhole = wanted <= whole;
    const size = this.evenSize(Math.max(1, Math.floor(wanted * devicePixelRatio)));
    if (size !== this.size) this.sprites.clear();
    this.size = size;
    const player = [game.player % game.width, Math.floor(game.player / game.width)];
    this.corner = room.map((side, axis) => {
      const spare = side - sides[axis] * size;
      if (spare >= -1.5 * size) return Math.round(spare / 2);
      const onPlayer = Math.min(0, Math.max(spare, side / 2 - (player[axis] + 0.5) * size));
      const edge = Math.min(0, Math.max(spare, onPlayer + this.pan[axis]));
      this.pan[axis] = edge - onPlayer;
      return Math.round(edge);
    });
  }

  /** Pixel art looks best at a multiple of its size, which is worth a little room. @param {number} size @returns {number} */
  evenSize(size) {
    const { skin } = this.art;
    const multiple = skin?.isPixelArt && !this.chosenSquare ? size - (size % skin.side) : size;
    return multiple >= EVEN_SHARE * size ? multiple : size;
  }

  /** @returns {void} */
  draw() {
    cancelAnimationFrame(this.frame);
    this.layOut();
    const { canvas, game } = this;
    if (canvas.width === 0 || canvas.height === 0 || this.isLoading) return;
    const pen = penFor(canvas);
    pen.clearRect(0, 0, canvas.width, canvas.height);
    pen.drawImage(this.groundInView(), 0, 0);

    const last = game.made.at(-1);
    const way = last?.letter.toLowerCase() ?? "d";
    const left = Math.max(0, 1 - (performance.now() - this.movedAt) / SLIDE_MILLISECONDS) ** 2;
    const lag = [Number(way === "l") - Number(way === "r"), Number(way === "u") - Number(way === "d")];
    const sliding = new Set(last?.pushed.map((square) => square + game.offset(way))).add(game.player);
    this.eachInView((square, x, y) => {
      if (square !== game.player && game.boxes[square] === "") return;
      const isOnGoal = game.symbolAt(square) === "+";
      if (isOnGoal && !this.art.skin) pen.drawImage(this.sprite("ring"), x, y);
      const player = isOnGoal && this.art.skin ? `${way}+` : way;
      const [dx, dy] = lag.map((along) => (sliding.has(square) ? along * left * this.size : 0));
      pen.drawImage(this.sprite(square === game.player ? player : game.symbolAt(square)), x + dx, y + dy);
    });
    if (left > 0) this.frame = requestAnimationFrame(() => this.draw());
  }

  /** @param {(square: number, x: number, y: number) => void} visit @returns {void} */
  eachInView(visit) {
    const { canvas, game, size } = this;
    const [left, top] = this.corner;
    const [firstColumn, firstRow] = this.corner.map((edge) => Math.max(1, Math.floor(-edge / size)));
    for (let row = firstRow; row < game.height - 1 && top + row * size < canvas.height; row++) {
      for (let column = firstColumn; column < game.width - 1 && left + column * size < canvas.width; column++) {
        visit(row * game.width + column, left + column * size, top + row * size);
      }
    }
  }

  /** @returns {HTMLCanvasElement} */
  groundInView() {
    const { canvas, game, ground } = this;
    const view = [game.level.id, this.isDark, this.size, this.corner, canvas.width, canvas.height].join();
    if (view === ground.view) return ground.canvas;
    [ground.view, ground.canvas.width, ground.canvas.height] = [view, canvas.width, canvas.height];
    const pen = penFor(ground.canvas);
    this.eachInView((square, x, y) => {
      if (game.start[square] === "#") {
        this.drawWall(pen, square, x, y);
      } else if (game.start[square] !== "-") {
        const shade = game.start[square - game.width] === "#" ? "-shaded" : "";
        pen.drawImage(this.sprite((game.isGoal(square) ? "goal" : "floor") + shade), x, y);
      }
    });
    return ground.canvas;
  }

  /**
   * Each quarter is cut from the sprite that joins its neighbours.
   * @param {CanvasRenderingContext2D} pen @param {number} square @param {number} x @param {number} y
   * @returns {void}
   */
  drawWall(pen, square, x, y) {
    const { start, width } = this.game;
    const half = Math.round(this.size / 2);
    const halves = [[-1, 0, half], [1, half, this.size - half]];
    for (const [dx, left, across] of halves) {
      for (const [dy, top, down] of halves) {
        const kind = wallKind(start[square + dx], start[square + dy * width], start[square + dx + dy * width]);
        pen.drawImage(this.sprite(`wall-${kind}`), left, top, across, down, x + left, y + top, across, down);
      }
    }
  }

  /** @param {string} name @returns {HTMLCanvasElement} */
  sprite(name) {
    const key = `${name} ${this.isDark}`;
    let sprite = this.sprites.get(key);
    if (!sprite) {
      sprite = document.createElement("canvas");
      sprite.width = sprite.height = this.size;
      const [{ strokes, skin }, pen] = [this.art, penFor(sprite)];
      for (const stroke of strokes?.[name] ?? []) paint(pen, stroke, this.size, this.isDark);
      if (skin) {
        pen.imageSmoothingEnabled = !skin.isPixelArt || this.size < skin.side;
        pen.imageSmoothingQuality = "high";
        pen.drawImage(this.pictures[skin.indexes[name]], 0, 0, this.size, this.size);
      }
      this.sprites.set(key, sprite);
    }
    return sprite;
  }
}

/** @param {string} beside @param {string} over @param {string} between @returns {string} */
function wallKind(beside, over, between) {
  if (beside === "#" && over === "#") return between === "#" ? "solid" : "crossing";
  if (beside === "#") return "across";
  if (over === "#") return "upright";
  return /[-!]/.test(beside + over) ? "alone" : "island";
}

/** @param {HTMLCanvasElement} canvas @returns {CanvasRenderingContext2D} */
function penFor(canvas) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/**
 * @param {CanvasRenderingContext2D} pen @param {Stroke} stroke @param {number} size @param {boolean} isDark
 * @returns {void}
 */
function paint(pen, [kind, light, dark, measures], size, isDark) {
  const lengths = measures.map((measure) => (measure * size) / STROKE_UNITS);
  pen.fillStyle = pen.strokeStyle = isDark ? dark : light;
  pen.beginPath();
  if (kind === "line") {
    pen.moveTo(lengths[0], lengths[1]);
    pen.lineTo(lengths[2], lengths[3]);
    pen.lineWidth = lengths[4];
    pen.stroke();
  } else if (kind === "disc") {
    pen.arc(lengths[0], lengths[1], lengths[2], 0, 2 * Math.PI);
    pen.fill();
  } else {
    // An edge between two pixels would blur, and show as a seam.
    const [left, top, right, bottom] = lengths.map(Math.round);
    pen.roundRect(left, top, right - left, bottom - top, lengths[4]);
    pen.fill();
  }
}
