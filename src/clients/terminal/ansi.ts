import stringWidth from 'string-width';
import wrapAnsi from 'wrap-ansi';

const CODES = {
  bold: 1,
  dim: 2,
  inverse: 7,
  red: 31,
  green: 32,
  yellow: 33,
  blue: 94,
  magenta: 35,
  cyan: 36,
};

export type Style = keyof typeof CODES;
export type Span = string | { text: string; style: Style };
export type Line = Span | Span[];

export function styled(style: Style, text: string): Span {
  return { text, style };
}

export function wantsColor(env: NodeJS.ProcessEnv, isTerminal: boolean): boolean {
  if (env.NO_COLOR) return false;
  return env.FORCE_COLOR ? env.FORCE_COLOR !== '0' : isTerminal && env.TERM !== 'dumb';
}

/** All output passes through here, so nothing that a server or a player wrote can command the terminal. */
export function printable(line: Line, color: boolean): string {
  const print = (span: Span): string => {
    if (typeof span === 'string') return sanitized(span);
    return color ? `\x1b[${CODES[span.style]}m${sanitized(span.text)}\x1b[0m` : sanitized(span.text);
  };
  return [line].flat().map(print).join('');
}

/** A pipe has no width, unless `COLUMNS` gives it one. */
export function widthOf(stream: NodeJS.WriteStream): number | undefined {
  return stream.columns || Number(process.env.COLUMNS) || undefined;
}

/** Breaks lines that are too long at the ends of words, and keeps their indent. */
export function wrapped(text: string, width: number | undefined): string {
  if (!width) return text;
  return text.replace(/^( *)(.+)$/gm, (line, indent: string, words: string) =>
    stringWidth(line) <= width
      ? line
      : wrapAnsi(words, Math.max(1, width - indent.length)).replace(/^/gm, indent),
  );
}

function sanitized(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(/(?![\n\t])[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu, '\uFFFD');
}
