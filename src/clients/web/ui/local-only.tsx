import type { VNode } from 'preact';

const LOOPBACK = ['localhost', '127.0.0.1', '[::1]'];

/** Goes beside an address that is meant for others, in case they cannot reach it. */
export function LocalOnly(): VNode | null {
  if (!LOOPBACK.includes(location.hostname)) return null;
  return (
    <p class="muted">
      This address works only on this computer. For friends on your network, start Parlor with{' '}
      <code>HOST=0.0.0.0</code> and share the computer's own address.
    </p>
  );
}
