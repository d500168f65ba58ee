import { createHash, createHmac, hash } from 'node:crypto';
import { at } from './at';

const WORDS = 2 ** 32;
const NO_KEY = new Uint8Array();

/** The public promise of a seed: its SHA-256, in hex. */
export function commitmentOf(seed: string): string {
  return hash('sha256', seed);
}

/** The key of all of a match's streams. `entropy` has one entry for each seat. */
export function keyOf(seed: string, entropy: readonly (string | null)[]): Uint8Array {
  return createHash('sha256')
    .update([seed, ...entropy.map((given) => given ?? '')].join('\n'))
    .digest();
}

/** One labelled stream of chance, as docs/reference/fairness.md specifies it. It costs nothing until drawn from. */
export class Random {
  private block: Buffer | null = null;
  private blocksUsed = 0;
  private offset = 0;

  constructor(
    private readonly key: Uint8Array,
    private readonly label: string,
  ) {}

  word(): number {
    if (this.block === null || this.offset === this.block.length) {
      this.block = createHmac('sha256', this.key).update(`${this.label}:${this.blocksUsed++}`).digest();
      this.offset = 0;
    }
    this.offset += 4;
    return this.block.readUInt32BE(this.offset - 4);
  }

  /** A whole number from 0 to `n - 1`. Words past the last whole multiple of `n` would bias it, so are skipped. */
  below(n: number): number {
    if (!Number.isInteger(n) || n < 1 || n > WORDS) throw new RangeError(`Cannot draw below ${n}.`);
    const limit = WORDS - (WORDS % n);
    let word = this.word();
    while (word >= limit) word = this.word();
    return word % n;
  }

  pick<T>(items: readonly T[]): T {
    return at(items, this.below(items.length));
  }

  /** A shuffled copy. */
  shuffle<T>(items: readonly T[]): T[] {
    const shuffled = [...items];
    for (let i = shuffled.length - 1; i > 0; i--) {
      const j = this.below(i + 1);
      [shuffled[i], shuffled[j]] = [at(shuffled, j), at(shuffled, i)];
    }
    return shuffled;
  }
}

/** Chance for a bot's own use, seeded from its stream and far cheaper to draw. It is Doty-Humphrey's sfc32. */
export class FastRandom extends Random {
  /** How many draws could have come out otherwise, which tells whether a call was left to chance. */
  draws = 0;
  private readonly words: Int32Array;

  constructor(seed: Random) {
    super(NO_KEY, '');
    this.words = Int32Array.from({ length: 4 }, () => seed.word());
  }

  override word(): number {
    const { words } = this;
    const a = words[0] ?? 0;
    const b = words[1] ?? 0;
    const c = words[2] ?? 0;
    const count = words[3] ?? 0;
    const word = (a + b + count) | 0;
    words[0] = b ^ (b >>> 9);
    words[1] = c + (c << 3);
    words[2] = ((c << 21) | (c >>> 11)) + word;
    words[3] = count + 1;
    this.draws++;
    return word >>> 0;
  }

  /** Its bias, of at most `n` in 2³², is too small for a search to notice. */
  override below(n: number): number {
    if (!Number.isInteger(n) || n < 1 || n > WORDS) throw new RangeError(`Cannot draw below ${n}.`);
    return n === 1 ? 0 : Math.floor((this.word() / WORDS) * n);
  }
}
