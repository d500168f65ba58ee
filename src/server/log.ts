import { write } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { LRUCache } from 'lru-cache';
import { type Logger, pino } from 'pino';
import { isoTime } from '../engine/prose';
import { GameFault } from '../engine/referee';
import { loggable, logGameFault } from '../http/responses/errors';
import { isOutage, messageOf } from '../store/failures';

const STDOUT = 1;
const GATHER_MS = 50;
const RETRY_MS = 5;
/** In characters. Lines that come while this much is waiting are dropped. */
const MOST_WAITING = 4_000_000;

const REPEAT_AFTER_MS = 10_000;

const writeSome = promisify(write);

/** One JSON object a line. */
export function createLog(level: string, output: LogOutput): Logger {
  const formatters = { level: (label: string) => ({ level: label }) };
  const timestamp = (): string => `,"time":"${isoTime(Date.now())}"`;
  return pino({ level, base: null, timestamp, formatters }, output);
}

/**
 * Logs the failures that no request is there to see. Upkeep may fail twice a second, so one that repeats gets a line
 * only now and then. Every fault of a game gets one.
 */
export function reporter(log: Logger): (error: unknown) => void {
  const recent = new LRUCache<string, true>({ max: 100, ttl: REPEAT_AFTER_MS });
  return (error) => {
    if (error instanceof GameFault) return logGameFault(log, error);
    const cause = messageOf(error);
    if (recent.has(cause)) return;
    recent.set(cause, true);
    if (isOutage(error)) log.warn({ cause }, 'the database takes no writes');
    else log.error({ error: loggable(error) }, 'upkeep failed');
  };
}

/**
 * Writes log lines in bunches, off the main thread, and would rather lose them than trouble the server.
 * Pino's own destination ends the process when its disk is full, and never exits if its pipe is not read.
 */
export class LogOutput {
  private waiting = '';
  private draining: Promise<void> | null = null;

  write(line: string): void {
    if (this.waiting.length < MOST_WAITING) this.waiting += line;
    this.draining ??= this.drain();
  }

  /** Waits until all is written, but for no longer than `ms`. */
  async flush(ms: number): Promise<void> {
    await Promise.race([this.draining, sleep(ms)]);
  }

  private async drain(): Promise<void> {
    while (this.waiting !== '') {
      await sleep(GATHER_MS);
      const bytes = Buffer.from(this.waiting);
      this.waiting = '';
      await writeAll(bytes);
    }
    this.draining = null;
  }
}

async function writeAll(bytes: Buffer): Promise<void> {
  for (let written = 0; written < bytes.length;) {
    try {
      written += (await writeSome(STDOUT, bytes, written)).bytesWritten;
    } catch (error) {
      // Only a full pipe is worth waiting for.
      if (Reflect.get(Object(error), 'code') !== 'EAGAIN') return;
      await sleep(RETRY_MS);
    }
  }
}
