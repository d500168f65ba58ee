import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';

/** The Markdown that a description has within a line: code and emphasis. */
export function Inline({ text = '' }: { text?: string }): VNode {
  const parts = text.split(/(`[^`]+`|\*[^*\s]+\*)/).map((part, index) => {
    if (index % 2 === 0) return part;
    return part.startsWith('`') ? <code>{part.slice(1, -1)}</code> : <em>{part.slice(1, -1)}</em>;
  });
  return <>{parts}</>;
}

/** Paragraphs and lists. */
export function Prose({ text }: { text: string }): VNode {
  const blocks = text.split('\n\n').map((block) =>
    block.startsWith('- ') ? (
      <ul class="bullets">
        {block.split('\n').map((line) => (
          <li>
            <Inline text={line.slice(2)} />
          </li>
        ))}
      </ul>
    ) : (
      <p>
        <Inline text={block} />
      </p>
    ),
  );
  return <>{blocks}</>;
}

/** It scrolls, so a keyboard must be able to reach it. */
export function Listing({ text }: { text: string }): VNode {
  return <pre tabIndex={0}>{text}</pre>;
}

interface FoldProps {
  summary: ComponentChildren;
  children: ComponentChildren;
  id?: string;
  class?: string;
  startsOpen?: boolean;
}

/** Draws what it holds only while it is open: the schemas are too many to draw at once, and some hold themselves. */
export function Fold({ summary, children, startsOpen = false, ...attributes }: FoldProps): VNode {
  const [open, setOpen] = useState(startsOpen);
  return (
    <details {...attributes} open={open} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{summary}</summary>
      {open && <div class="folded">{children}</div>}
    </details>
  );
}
