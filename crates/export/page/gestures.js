
/** How far a finger goes before it swipes, and then for each further step. */
const FIRST_SWIPE_PIXELS = 24;
const NEXT_SWIPE_PIXELS = 110;
/** A flick is over within this, however far it goes. */
const FLICK_MILLISECONDS = 250;

/**
 * A flick is one step, and a long drag makes more.
 * @param {HTMLElement} surface @param {(way: string) => void} onSwipe
 * @param {(x: number, y: number) => void} onTap @returns {void}
 */
function listenForGestures(surface, onSwipe, onTap) {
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
    if (Math.abs(dx) > Math.abs(dy)) onSwipe(dx < 0 ? "l" : "r");
    else onSwipe(dy < 0 ? "u" : "d");
  });
  surface.addEventListener("pointerup", (event) => {
    if (anchor && !anchor.hasSwiped) onTap(event.clientX, event.clientY);
    anchor = null;
  });
}
