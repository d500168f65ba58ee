import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { href, type Route, route } from '../router';

/** How long a page that was returned to may still grow, as its parts are loaded. */
const LOADING_MS = 2000;

/** How far down each visit was scrolled. */
const depths = new Map<string, number>();

/** A new page starts at its top, for the eye and for a screen reader. Back returns to where the last was left. */
export function usePlace({ path, visit }: Route, main: RefObject<HTMLElement>): void {
  const address = href(path);
  const shown = useRef(address);
  useLayoutEffect(() => {
    // The browser would scroll before the page that it returns to has been drawn.
    history.scrollRestoration = 'manual';
    const left = new AbortController();
    const { signal } = left;
    const depth = depths.get(visit);
    const arrived = shown.current !== address;
    shown.current = address;
    // A page may have placed the focus itself.
    if (arrived && !main.current?.contains(document.activeElement))
      main.current?.focus({ preventScroll: true });
    if (arrived || depth !== undefined) scrollTo(0, depth ?? 0);

    const growth = new ResizeObserver(() => scrollTo(0, depth ?? 0));
    const settle = (): void => growth.disconnect();
    if (depth) growth.observe(document.body);
    setTimeout(settle, LOADING_MS);
    for (const input of ['wheel', 'pointerdown', 'keydown']) addEventListener(input, settle, { signal });
    const stopWatching = route.subscribe(() => depths.set(visit, scrollY));
    return () => {
      stopWatching();
      settle();
      left.abort();
    };
  }, [visit]);
}
