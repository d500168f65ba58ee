const { pathname: PREFIX } = new URL('.', location.href);

/** Storage and channels are the origin's, and each prefix of it may be another server, with players of its own. */
export function ownName(name: string): string {
  return PREFIX === '/' ? `parlor.${name}` : `parlor.${name}:${PREFIX}`;
}

/**
 * A value that the browser keeps, for all tabs or for this one. Where storage is blocked, it lasts as long as the
 * page.
 */
export class Stored<Value> {
  private static readonly unsaved = new Map<string, string>();
  readonly key: string;

  constructor(
    name: string,
    private readonly area: 'localStorage' | 'sessionStorage' = 'localStorage',
  ) {
    this.key = ownName(name);
  }

  read(): Value | undefined {
    try {
      return (
        JSON.parse(Stored.unsaved.get(this.key) ?? window[this.area].getItem(this.key) ?? '') ?? undefined
      );
    } catch {
      return undefined;
    }
  }

  write(value: Value | undefined): void {
    // An empty number field holds NaN, which would come back as null.
    const text = JSON.stringify(value ?? null, (_, field) => (Number.isNaN(field) ? undefined : field));
    try {
      if (value === undefined) window[this.area].removeItem(this.key);
      else window[this.area].setItem(this.key, text);
      Stored.unsaved.delete(this.key);
    } catch {
      Stored.unsaved.set(this.key, text);
    }
  }
}
