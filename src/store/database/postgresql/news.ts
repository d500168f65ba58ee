import { Client, type ClientConfig } from 'pg';
import type { Listener, News } from '../database';

export const CHANNEL = 'parlor';
/** Keeps a payload under PostgreSQL's 8,000 bytes, even if each match names 16 players. */
const NEWS_PER_PAYLOAD = 18;
const CHECK_MS = 500;

interface Payload {
  from: string;
  news: readonly News[];
}

export function payloadsOf(from: string, news: readonly News[]): string[] {
  return Array.from({ length: Math.ceil(news.length / NEWS_PER_PAYLOAD) }, (_, index) => {
    const part = news.slice(index * NEWS_PER_PAYLOAD, (index + 1) * NEWS_PER_PAYLOAD);
    return JSON.stringify({ from, news: part } satisfies Payload);
  });
}

/** Carries news between nodes with LISTEN and NOTIFY, on a connection that it keeps alive. */
export class NewsChannel {
  private client: Client | undefined;
  private timer: NodeJS.Timeout | undefined;
  private closed = false;

  constructor(
    private readonly config: ClientConfig,
    private readonly node: string,
  ) {}

  /** Connects, and from then on checks the connection and replaces a dead one. */
  async listen(listener: Listener): Promise<void> {
    try {
      if (this.client) await this.client.query('SELECT 1');
      else await this.connect(listener);
    } catch {
      this.disconnect();
    }
    if (this.closed) this.disconnect();
    else this.timer = setTimeout(() => void this.listen(listener), CHECK_MS);
  }

  close(): void {
    this.closed = true;
    clearTimeout(this.timer);
    this.disconnect();
  }

  private async connect(listener: Listener): Promise<void> {
    const client = new Client(this.config);
    this.client = client;
    client.on('error', () => {}); // The next check finds it.
    client.on('notification', ({ payload }) => {
      for (const news of this.read(payload)) listener.heard(news);
    });
    await client.connect();
    await client.query(`LISTEN ${CHANNEL}`);
    listener.missed();
  }

  private read(text = ''): readonly News[] {
    // Most of what a busy node hears is its own, and not worth parsing.
    if (text.startsWith(`{"from":"${this.node}"`)) return [];
    try {
      const { news }: Payload = JSON.parse(text);
      return [...news];
    } catch {
      return []; // Anyone with a psql shell may notify the channel.
    }
  }

  private disconnect(): void {
    this.client?.end().catch(() => {});
    this.client = undefined;
  }
}
