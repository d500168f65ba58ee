// Plays a contest that has started, and shows its progress, until it is over, paused or interrupted.
import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Api } from '../../sdk/api';
import { isOver } from '../../sdk/state';
import type { Tournament } from '../../sdk/types';
import type { Output } from '../../terminal/connection';
import type { Program } from '../program';
import { remoteMatches } from './remote';
import { playTable, type Table, type TableTerms } from './table';

const BAR_WIDTH = 30;
const REDRAW_MS = 250;
/** Where the bar cannot be redrawn, a new line is printed after this many per cent. */
const LOGGED_STEP = 5;

/** Plays the matches in this process. It returns when the contest is over or paused, or at the signal. */
export type Host = (id: string, play: (table: Table) => Promise<void>, signal: AbortSignal) => Promise<void>;

export interface Playing {
  organiser: Api;
  /** By the player's id. */
  apis: ReadonlyMap<string, Api>;
  programs: ReadonlyMap<string, Program>;
  terms: TableTerms;
  /** Without one, the matches are on the server. */
  host?: Host;
  output: Output;
}

export async function playContest(
  started: Tournament,
  { organiser, apis, programs, terms, host, output }: Playing,
): Promise<void> {
  const [ended, failed] = [new AbortController(), new AbortController()];
  const stop = AbortSignal.any([output.interrupted, failed.signal, ended.signal]);
  setMaxListeners(0, stop);
  const play = (table: Table): Promise<void> => playTable(table, programs, terms, stop);
  const bar = new ProgressBar(output);
  const watch = async (): Promise<void> => {
    const api = organiser.with({ signal: stop });
    for (
      let now = started;
      !isOver(now) && !now.paused;
      now = await api.waitForTournament(now.id, now.version)
    ) {
      bar.show(now);
      await sleep(REDRAW_MS, null, { signal: stop });
    }
    // A match that has finished must not be cut off before its runner has heard of its last move.
    if (!host) await sleep(REDRAW_MS, null, { signal: stop });
    if (!host) ended.abort();
  };
  const playing = host
    ? [host(started.id, play, stop).then(() => ended.abort())]
    : remoteMatches(started.id, apis, play, stop);
  await Promise.all(
    [watch(), ...playing].map((work) => work.catch((error: unknown) => stop.aborted || failed.abort(error))),
  );
  if (!failed.signal.aborted) bar.show(await organiser.tournament(started.id));
  bar.end();
  failed.signal.throwIfAborted();
}

/** A terminal gets one line that is redrawn, and a log gets a few lines. */
class ProgressBar {
  private loggedStep = -1;

  constructor(private readonly output: Output) {}

  show({ status, contest, matchesPlayed, matchesPlanned, round, rounds }: Tournament): void {
    const share = status === 'finished' ? 1 : Math.min(1, matchesPlayed / Math.max(1, matchesPlanned));
    const percent = Math.floor(100 * share);
    const bar = '#'.repeat(Math.floor(share * BAR_WIDTH)).padEnd(BAR_WIDTH, '-');
    const count = `${matchesPlayed} of ${contest?.sprt ? 'at most ' : ''}${matchesPlanned} matches`;
    const line = `[${bar}] ${percent}%  round ${round} of ${rounds}, ${count}`;
    const step = Math.floor(percent / LOGGED_STEP);
    if (process.stderr.isTTY) process.stderr.write(`\r${line}\x1b[K`);
    else if (step > this.loggedStep) this.output.say(line);
    this.loggedStep = step;
  }

  end(): void {
    process.stderr.write(process.stderr.isTTY ? '\n\n' : '\n');
  }
}
