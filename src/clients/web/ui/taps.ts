// Nothing that has just moved under the finger takes a tap: not the card that slides into the place of the one that
// was played, nor the button that appears where the winning square was. The keyboard is never held up.

/** As long as the two taps of a double tap may be apart. */
const SETTLING_MS = 500;
/** A playable card is lifted by less than this. */
const SHIFT_PX = 12;
const CONTROLS = 'a, button, input, label, select, summary';

let tap: { x: number; y: number; control: Element | null; at: number } | undefined;
let inputAt = -Infinity;
const places = new WeakMap<Element, { left: number; top: number; scrolled: number }>();
const timers = new WeakMap<Element, number>();

export function guardTaps(): void {
  addEventListener(
    'pointerup',
    ({ clientX: x, clientY: y }) => (tap = { x, y, control: controlAt(x, y), at: performance.now() }),
    { capture: true },
  );
  for (const input of ['click', 'input', 'keydown'])
    addEventListener(input, () => (inputAt = performance.now()), { capture: true });
  addEventListener('scroll', guardFinger);
  new MutationObserver((changes) => {
    guardMatch(changes.map(({ attributeName }) => attributeName));
    guardPage();
    guardFinger();
  }).observe(document.body, {
    subtree: true,
    childList: true,
    attributeFilter: ['data-moves', 'data-status'],
  });
}

/** On any page, disables whatever has taken the place of the control that was just tapped. */
function guardFinger(): void {
  if (!tap || performance.now() - tap.at > SETTLING_MS) return;
  // Disabling a control exposes the one beneath it, which is then disabled too.
  for (
    let found;
    (found = controlAt(tap.x, tap.y)) && found !== tap.control && !found.hasAttribute('data-settling');
  )
    holdOff(found);
}

/** In a match, anyone's move may shift things just as a finger comes down. */
function guardMatch(changed: (string | null)[]): void {
  for (const control of document.querySelectorAll(`[data-moves] :is(${CONTROLS})`)) {
    const shifted = hasShifted(control);
    // The start and the end may scroll the whole page. `data-per-move` marks controls that mean
    // something new after a move.
    const renewed = changed.includes('data-moves') && (shifted || control.closest('[data-per-move]'));
    if (renewed || changed.includes('data-status')) holdOff(control);
  }
}

/** Elsewhere, a list that arrives or is refreshed by itself pushes aside what was there. */
function guardPage(): void {
  const unasked = performance.now() - inputAt > SETTLING_MS;
  for (const control of document.querySelectorAll(`main :is(${CONTROLS}):not([data-moves] *)`)) {
    const known = places.has(control);
    if (hasShifted(control) && known && unasked) holdOff(control);
  }
}

/** Whether a control has moved since the page last changed. Scrolling does not count. */
function hasShifted(control: Element): boolean {
  const { left, top } = control.getBoundingClientRect();
  const was = places.get(control);
  places.set(control, { left, top, scrolled: scrollY });
  if (!was) return true;
  const down = Math.min(Math.abs(top - was.top), Math.abs(top + scrollY - was.top - was.scrolled));
  return Math.max(down, Math.abs(left - was.left)) > SHIFT_PX;
}

function controlAt(x: number, y: number): Element | null {
  return document.elementFromPoint(x, y)?.closest(CONTROLS) ?? null;
}

/** Disables a control for a moment: the style sheet gives `data-settling` no pointer events. */
function holdOff(control: Element): void {
  control.setAttribute('data-settling', '');
  clearTimeout(timers.get(control));
  timers.set(
    control,
    setTimeout(() => control.removeAttribute('data-settling'), SETTLING_MS),
  );
}
