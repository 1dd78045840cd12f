
/** A longer gap between two readings means that the device slept. */
const MAX_GAP_MILLISECONDS = 30_000;

/** Counts the time that is spent on each level. */
class Stopwatch {
  /** @param {Attempts} attempts @param {() => LevelData | null} inPlay Null while no time is to count. */
  constructor(attempts, inPlay) {
    this.attempts = attempts;
    this.inPlay = inPlay;
    /** @type {LevelData | null} */
    this.level = null;
    this.readAt = performance.now();
    /** @type {Map<string, number>} For each level, the milliseconds that make no whole second yet. */
    this.spare = new Map();
    setInterval(() => this.read(), MAX_GAP_MILLISECONDS / 6);
    document.addEventListener("visibilitychange", () => this.read());
    addEventListener("pagehide", () => this.read());
  }

  /** Books the time since the last reading to the level that was in play then. @returns {void} */
  read() {
    const now = performance.now();
    if (this.level) {
      const spent = Math.min(now - this.readAt, MAX_GAP_MILLISECONDS) + (this.spare.get(this.level.id) ?? 0);
      this.spare.set(this.level.id, spent % 1000);
      if (spent >= 1000) this.attempts.addTime(this.level, Math.floor(spent / 1000));
    }
    [this.readAt, this.level] = [now, document.visibilityState === "visible" ? this.inPlay() : null];
  }
}
