import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Parlor`;
  }, [title]);
}

/** The top of a page. `children` are its buttons. */
export function Heading(props: {
  title: string;
  tab?: string;
  note?: string;
  children?: ComponentChildren;
}): VNode {
  useTitle(props.tab ?? props.title);
  return (
    <div class="heading">
      <div>
        <h1>{props.title}</h1>
        {props.note && <p class="muted">{props.note}</p>}
      </div>
      {props.children && <div class="actions">{props.children}</div>}
    </div>
  );
}

export function Panel(props: { title: string; children: ComponentChildren }): VNode {
  return (
    <section class="panel stack" aria-label={props.title}>
      <h2>{props.title}</h2>
      {props.children}
    </section>
  );
}

/** `reveal` scrolls to it, for where it may appear beyond the edge of a phone's screen. */
export function Warning({
  text,
  reveal,
}: {
  text: string | null | undefined;
  reveal?: boolean;
}): VNode | null {
  const box = useRef<HTMLParagraphElement>(null);
  useEffect(() => {
    if (reveal) box.current?.scrollIntoView({ block: 'nearest' });
  }, [text]);
  if (!text) return null;
  return (
    <p ref={box} class="warning" role="alert">
      {text}
    </p>
  );
}

export function DeadEnd({ title, text }: { title: string; text: string }): VNode {
  return (
    <Heading title={title} note={text}>
      <a class="button primary" href="#/">
        Back to the games
      </a>
    </Heading>
  );
}

/** Figures under their names, in a row. */
export function Figures({ items }: { items: [name: string, value: string | number][] }): VNode {
  return (
    <dl class="figures">
      {items.map(([name, value]) => (
        <div>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
