
/**
 * An attempt lasts until a restart. Its log has a letter for each move, `-` for each move that was
 * taken back, and a number for the seconds that passed. `!` ends a log that grew too long.
 *
 * @typedef {object} LevelLog
 * @property {string[]} attempts The last is the one in play, and may have no move yet.
 * @property {{ attempts: number, undos: number, seconds: number }} rest What is only counted.
 * @property {string} comment
 */

const MAX_ATTEMPTS = 30;
const FIRST_ATTEMPTS = 10;
const MAX_LOG_LENGTH = 10_000;
const MAX_LEVEL_LENGTH = 2 * MAX_LOG_LENGTH;
const LOG = /^[lurd\d-]*!?$/i;

/** Every attempt at each level, and the tester's comment. */
class Attempts {
  /** @param {Progress} progress */
  constructor(progress) {
    this.progress = progress;
  }

  /** @param {LevelData} level @returns {LevelLog} */
  of(level) {
    try {
      const { attempts, rest, comment } = JSON.parse(this.progress.read(`log/${level.id}`) ?? "");
      const isSound = attempts.length > 0 && attempts.every((/** @type {string} */ log) => LOG.test(log.trim()));
      if (isSound && [rest.attempts, rest.undos, rest.seconds].every(Number.isInteger)) {
        return { attempts, rest, comment: String(comment) };
      }
    } catch {
      // Nothing is stored, or it is damaged.
    }
    return { attempts: [""], rest: { attempts: 0, undos: 0, seconds: 0 }, comment: "" };
  }

  /** @param {LevelData} level @param {(log: LevelLog) => void} act @returns {void} */
  change(level, act) {
    const log = this.of(level);
    act(log);
    const { attempts, rest } = log;
    const isFull = () => attempts.filter(hasMoves).length > MAX_ATTEMPTS || attempts.join("").length > MAX_LEVEL_LENGTH;
    const latest = () => attempts.length - (hasMoves(attempts[attempts.length - 1]) ? 1 : 2);
    while (latest() > 1 && isFull()) {
      const [dropped] = attempts.splice(Math.min(FIRST_ATTEMPTS, latest() - 1), 1);
      rest.attempts++;
      count(dropped, rest);
    }
    this.progress.write(`log/${level.id}`, JSON.stringify(log));
  }

  /** @param {LevelData} level @param {string} before @param {string} after The moves that stand. @returns {void} */
  addMoves(level, before, after) {
    this.change(level, (log) => {
      catchUp(log, before);
      append(log, after.length < before.length ? "-".repeat(before.length - after.length) : after.slice(before.length));
    });
  }

  /** @param {LevelData} level @param {string} before @returns {void} */
  addRestart(level, before) {
    this.change(level, (log) => {
      catchUp(log, before);
      log.attempts.push("");
    });
  }

  /** @param {LevelData} level @param {number} seconds @returns {void} */
  addTime(level, seconds) {
    this.change(level, (log) => {
      const last = /** @type {string} */ (log.attempts.pop());
      const earlier = /\d*$/.exec(last.slice(-12))?.[0] ?? "";
      log.attempts.push(last.slice(0, last.length - earlier.length));
      append(log, String(Number(earlier) + seconds));
    });
  }
}

/** @param {string} log @returns {boolean} */
function hasMoves(log) {
  return /[lurd]/i.test(log);
}

/** Moves that an older page made are in no log. @param {LevelLog} log @param {string} moves @returns {void} */
function catchUp(log, moves) {
  const last = log.attempts[log.attempts.length - 1];
  /** @type {string[]} */
  const standing = [];
  for (const event of last.replace(/\d/g, "")) {
    if (event === "-") standing.pop();
    else standing.push(event);
  }
  if (last.endsWith("!") || standing.join("") === moves) return;
  if (hasMoves(last)) log.attempts.push("");
  append(log, moves);
}

/** @param {LevelLog} log @param {string} events @returns {void} */
function append({ attempts, rest }, events) {
  const last = /** @type {string} */ (attempts.pop());
  const isCut = last.endsWith("!");
  const fits = !isCut && last.length + events.length < MAX_LOG_LENGTH;
  attempts.push(fits ? last + events : last + (isCut ? "" : "!"));
  if (!fits) count(events, rest);
}

/** @param {string} events @param {LevelLog["rest"]} rest @returns {void} */
function count(events, rest) {
  rest.undos += events.split("-").length - 1;
  for (const seconds of events.match(/\d+/g) ?? []) rest.seconds += Number(seconds);
}
