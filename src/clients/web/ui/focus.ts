import type { RefObject } from 'preact';
import { useEffect, useRef } from 'preact/hooks';

/** Focuses an element as it appears, for when it replaces the control that the user was on. */
export function useFocusOnArrival<Target extends HTMLElement>(wanted = true): RefObject<Target> {
  const target = useRef<Target>(null);
  useEffect(() => {
    if (wanted) target.current?.focus({ preventScroll: true });
  }, [wanted]);
  return target;
}
