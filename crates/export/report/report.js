
/**
 * @typedef {{ events: string, isSolved: boolean, text: string, losses: [number, string][] }} AttemptData
 * @typedef {{ name: string, text: string, comment: string | null, attempts: AttemptData[] }} SittingData
 * @typedef {{ x: number, y: number, way: string, testers: number, text: string }} PushData
 * @typedef {{ level: LevelData, isChanged: boolean, met: string, pushes: PushData[], caveat: string | null,
 *   sittings: SittingData[] }} BoardData
 * @typedef {{ caption: string, difficulty: number | null, summary: string, isOutOfOrder: boolean, cells: string[],
 *   surprises: string[], boards: BoardData[] }} ReportedLevel
 */

const EVENT_MILLISECONDS = 160;
const LOSS_COLOUR = "#cf2f2f";

/** @param {string} id @returns {HTMLElement} */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @type {{ title: string, testers: string[], levels: ReportedLevel[], art: Art }} */
const report = JSON.parse(element("pack").textContent ?? "");

/** @param {HTMLElement} parent @param {string} tag @param {string} text @param {string} style @returns {HTMLElement} */
function add(parent, tag, text = "", style = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { textContent: text, className: style }));
}

/** @param {HTMLElement} canvas @param {Game} game @returns {Board} */
function wholeBoard(canvas, game) {
  const board = new Board(/** @type {HTMLCanvasElement} */ (canvas), report.art, game);
  [board.chosenSquare, board.isDark] = [0, matchMedia("(prefers-color-scheme: dark)").matches];
  return board;
}

/** An arrowhead on the edge that the box crossed, with the number of testers. @param {Board} board @param {PushData} push @returns {void} */
function mark({ canvas, corner, size }, { x, y, way, testers }) {
  const [pen, angle] = [penFor(canvas), ((WAYS.indexOf(way) - 2) * Math.PI) / 2];
  pen.save();
  pen.translate(corner[0] + (x + 1.5 + 0.3 * Math.cos(angle)) * size, corner[1] + (y + 1.5 + 0.3 * Math.sin(angle)) * size);
  pen.beginPath();
  pen.arc(0, 0, size * 0.22, angle + 1, angle - 1);
  pen.lineTo(Math.cos(angle) * size * 0.45, Math.sin(angle) * size * 0.45);
  pen.fillStyle = LOSS_COLOUR;
  pen.fill();
  Object.assign(pen, { fillStyle: "#fff", font: `bold ${size * 0.3}px sans-serif`, textAlign: "center", textBaseline: "middle" });
  pen.fillText(String(testers), 0, size * 0.02);
  pen.restore();
}

/** Plays an attempt as it was made, undos and all. @param {string} title @param {LevelData} level @param {AttemptData} attempt @returns {void} */
function watch(title, level, { events, losses }) {
  const [dialog, timeline] = [/** @type {HTMLDialogElement} */ (element("player")), /** @type {HTMLInputElement} */ (element("timeline"))];
  const board = wholeBoard(element("board"), new Game(level));
  let timer = 0;
  const seek = (/** @type {number} */ count) => {
    board.game = new Game(level);
    for (const event of events.slice(0, count)) {
      if (event === "-") board.game.undo();
      else board.game.step(event);
    }
    board.draw();
    timeline.valueAsNumber = count;
    const loss = losses.find(([event]) => event + 1 === count)?.[1];
    const plain = `Step ${count} of ${events.length}${events[count - 1] === "-" ? ": undo" : ""}`;
    Object.assign(element("step"), { textContent: loss ?? plain, className: loss ? "bad" : "" });
    if (loss || count === events.length) pause();
  };
  const pause = () => {
    clearInterval(timer);
    [timer, element("play").textContent] = [0, "Play"];
  };
  const play = () => {
    if (timeline.valueAsNumber === events.length) seek(0);
    [timer, element("play").textContent] = [setInterval(() => seek(timeline.valueAsNumber + 1), EVENT_MILLISECONDS), "Pause"];
  };
  const stopAt = (/** @type {number} */ count) => {
    pause();
    seek(count);
  };
  element("marks").replaceChildren();
  for (const [event, text] of losses) {
    const button = Object.assign(add(element("marks"), "button", "▼", "bad"), { title: text, onclick: () => stopAt(event + 1) });
    button.style.left = `${(100 * (event + 1)) / events.length}%`;
  }
  [element("watched").textContent, timeline.max, dialog.onclose] = [title, String(events.length), pause];
  element("play").onclick = () => (timer === 0 ? play() : pause());
  timeline.oninput = () => stopAt(timeline.valueAsNumber);
  dialog.showModal();
  seek(0);
  play();
}

/** @param {HTMLElement} section @param {BoardData} played @returns {void} */
function showBoard(section, played) {
  const row = add(section, "div", "", "board");
  const [board, text] = [wholeBoard(add(row, "canvas"), new Game(played.level)), add(row, "div")];
  // A long pack has more boards than a browser has room for canvases.
  new IntersectionObserver((changes) => {
    if (!changes.some((change) => change.isIntersecting)) return;
    board.draw();
    for (const push of played.pushes) mark(board, push);
  }).observe(board.canvas);
  if (played.isChanged) add(text, "strong", "This board has since changed.");
  add(text, "p", played.met, "weak");
  for (const push of played.pushes) add(text, "p", push.text, "bad");
  if (played.caveat) add(text, "p", played.caveat, "weak");
  for (const sitting of played.sittings) {
    add(add(text, "p"), "strong", sitting.name).after(`: ${sitting.text}`);
    if (sitting.comment) add(text, "blockquote", sitting.comment);
    for (const [index, attempt] of sitting.attempts.entries()) {
      const title = `${sitting.name}, attempt ${index + 1}: ${attempt.text}`;
      const [sign, style] = attempt.isSolved ? [" ✓", "good"] : attempt.losses.length > 0 ? [" ✗", "bad"] : ["", ""];
      Object.assign(add(text, "button", `${index + 1}${sign}`, style), { title, onclick: () => watch(title, played.level, attempt) });
    }
  }
}

element("title").textContent = report.title;
const heads = add(element("table"), "tr");
for (const head of ["Level", "Rated", "Met", ...report.testers]) add(heads, "th", head);
for (const [index, level] of report.levels.entries()) {
  const row = add(element("table"), "tr");
  const link = add(add(row, "td"), "a", level.caption);
  add(row, "td", String(level.difficulty ?? "-"));
  add(row, "td", level.summary, level.isOutOfOrder ? "bad" : "");
  for (const cell of level.cells) add(row, "td", cell, { "✓": "good", "✗": "bad" }[cell[0]] ?? "weak");
  if (level.boards.length === 0) continue;
  const section = Object.assign(add(element("levels"), "section"), { id: `level-${index + 1}` });
  link.setAttribute("href", `#${section.id}`);
  add(section, "h2", level.caption);
  for (const surprise of level.surprises) add(section, "p", surprise);
  for (const played of level.boards) showBoard(section, played);
}
