
/** How far a finger goes before it swipes, and then for each further step. */
const FIRST_SWIPE_PIXELS = 24;
const NEXT_SWIPE_PIXELS = 110;
/** A flick is over within this, however far it goes. */
const FLICK_MILLISECONDS = 250;

const WHEEL_PIXELS_TO_DOUBLE = 300;

/**
 * @typedef {object} Gestures
 * @property {(way: string) => void} swipe A flick is one step, and a long drag makes more.
 * @property {(x: number, y: number) => void} tap
 * @property {(factor: number, pan: number[]) => void} pinch Two fingers or the wheel zoom and pan.
 */

/** @param {HTMLElement} surface @param {Gestures} on @returns {void} */
function listenForGestures(surface, on) {
  /** @type {{ x: number, y: number, time: number, hasSwiped: boolean } | null} */
  let anchor = null;
  surface.addEventListener("pointerdown", (event) => {
    const isOnly = event.isPrimary && event.button === 0;
    anchor = isOnly ? { x: event.clientX, y: event.clientY, time: event.timeStamp, hasSwiped: false } : null;
  });
  surface.addEventListener("pointermove", (event) => {
    if (!anchor || event.buttons === 0) return;
    const [dx, dy] = [event.clientX - anchor.x, event.clientY - anchor.y];
    if (Math.hypot(dx, dy) < (anchor.hasSwiped ? NEXT_SWIPE_PIXELS : FIRST_SWIPE_PIXELS)) return;
    if (anchor.hasSwiped && event.timeStamp - anchor.time < FLICK_MILLISECONDS) return;
    anchor = { x: event.clientX, y: event.clientY, time: event.timeStamp, hasSwiped: true };
    if (Math.abs(dx) > Math.abs(dy)) on.swipe(dx < 0 ? "l" : "r");
    else on.swipe(dy < 0 ? "u" : "d");
  });
  surface.addEventListener("pointerup", (event) => {
    if (anchor && !anchor.hasSwiped) on.tap(event.clientX, event.clientY);
    anchor = null;
  });
  listenForPinches(surface, on);
}

/** @param {HTMLElement} surface @param {Gestures} on @returns {void} */
function listenForPinches(surface, on) {
  /** @type {{ span: number, x: number, y: number } | null} */
  let last = null;
  /** @param {TouchEvent} event @returns {void} */
  const follow = ({ touches, type }) => {
    const [one, other] = [touches[0], touches[1]];
    const span = other && Math.max(1, Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY));
    const now = other ? { span, x: (one.clientX + other.clientX) / 2, y: (one.clientY + other.clientY) / 2 } : null;
    if (now && last && type === "touchmove") on.pinch(now.span / last.span, [now.x - last.x, now.y - last.y]);
    last = now;
  };
  surface.addEventListener("touchstart", follow, { passive: true });
  surface.addEventListener("touchend", follow);
  surface.addEventListener("touchmove", (event) => {
    // Else a flick sets off a fling, and the next tap only ends that.
    event.preventDefault();
    follow(event);
  }, { passive: false });
  surface.addEventListener("wheel", (event) => {
    event.preventDefault();
    if (event.ctrlKey) on.pinch(2 ** (-event.deltaY / WHEEL_PIXELS_TO_DOUBLE), [0, 0]);
    else on.pinch(1, [-event.deltaX, -event.deltaY]);
  }, { passive: false });
}
