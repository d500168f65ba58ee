import type { RefObject } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { href, type Route, route } from '../router';

/** Focuses an element as it appears, for when it replaces the control that the user was on. */
export function useFocusOnArrival<Target extends HTMLElement>(): RefObject<Target> {
  const target = useRef<Target>(null);
  useEffect(() => {
    target.current?.focus({ preventScroll: true });
  }, []);
  return target;
}

/** How long a page that was returned to may still grow, as its parts are loaded. */
const LOADING_MS = 2000;

/** How far down each visit was scrolled. */
const scrollPositions = new Map<string, number>();

/** A new page starts at its top, for the eye and for a screen reader. Back returns to where the last was left. */
export function useScrollRestoration({ path, visit }: Route, main: RefObject<HTMLElement>): void {
  const address = href(path);
  const shown = useRef(address);
  useLayoutEffect(() => {
    // The browser would scroll before the page that it returns to has been drawn.
    history.scrollRestoration = 'manual';
    const left = new AbortController();
    const { signal } = left;
    const position = scrollPositions.get(visit);
    const arrived = shown.current !== address;
    shown.current = address;
    // A page may have placed the focus itself.
    if (arrived && !main.current?.contains(document.activeElement))
      main.current?.focus({ preventScroll: true });
    if (arrived || position !== undefined) scrollTo(0, position ?? 0);

    const growth = new ResizeObserver(() => scrollTo(0, position ?? 0));
    const settle = (): void => growth.disconnect();
    if (position) growth.observe(document.body);
    setTimeout(settle, LOADING_MS);
    for (const input of ['wheel', 'pointerdown', 'keydown']) addEventListener(input, settle, { signal });
    const stopWatching = route.subscribe(() => scrollPositions.set(visit, scrollY));
    return () => {
      stopWatching();
      settle();
      left.abort();
    };
  }, [visit]);
}
