import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { GameInfo } from '../../sdk/types';
import { Dialog } from '../ui/dialog';

export function RulesButton({ game }: { game: GameInfo }): VNode {
  const [open, setOpen] = useState(false);
  // The help is wrapped for a terminal. Its prose is set free to flow; its indented lines keep their columns.
  const blocks = game.help.match(/(?:^ .*\n?)+|(?:^\S.*\n?)+/gm) ?? [];
  return (
    <>
      <button
        type="button"
        class="button small"
        aria-label={`Rules of ${game.name}`}
        onClick={() => setOpen(true)}
      >
        Rules
      </button>
      {open && (
        <Dialog title={`How to play ${game.name}`} onClose={() => setOpen(false)}>
          <div class="rules stack" tabIndex={0}>
            {blocks.map((block) =>
              block.startsWith(' ') ? <pre>{block.replace(/^ {2}/gm, '').trimEnd()}</pre> : <p>{block}</p>,
            )}
          </div>
        </Dialog>
      )}
    </>
  );
}
