// The folder of `--out`.
import { appendFileSync, existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Failure } from '../../sdk/transport';
import type { MatchSummary } from '../../sdk/types';
import { printable } from '../../terminal/ansi';
import { faultText } from '../faults';
import type { MatchLog } from '../program';
import type { Entrant } from './entrants';
import type { NotedFault } from './journal';

const TRANSCRIPTS = 'transcripts';
const OWN_NAMES = [TRANSCRIPTS, 'standings.csv', 'standings.json'];
const LISTS = ['matches.txt', 'faults.txt'] as const;
/** For each match: the end of the file's name, and the most bytes that it keeps. */
const STREAMS = {
  input: { ending: 'input.jsonl', most: 512 * 1024 },
  output: { ending: 'output.txt', most: 64 * 1024 },
  errors: { ending: 'errors.txt', most: 64 * 1024 },
};
const LOG_FILE = /^(\w+)\.(input\.jsonl|output\.txt|errors\.txt)$/;

/** Keeps the start and the end of what it is given. A stack trace comes last. */
export class CappedBytes {
  private readonly head: Buffer[] = [];
  private tail: Buffer[] = [];
  private tailSize = 0;
  private size = 0;

  constructor(private readonly most: number) {}

  add(bytes: Buffer): void {
    const half = this.most / 2;
    const room = Math.max(0, half - this.size);
    this.size += bytes.length;
    if (room > 0) this.head.push(bytes.subarray(0, room));
    if (bytes.length <= room) return;
    this.tail.push(bytes.subarray(room));
    this.tailSize += bytes.length - room;
    if (this.tailSize > this.most)
      [this.tail, this.tailSize] = [[Buffer.concat(this.tail).subarray(-half)], half];
  }

  get bytes(): Buffer {
    const leftOut = this.size - this.most;
    const note = Buffer.from(leftOut > 0 ? `\n[${leftOut} bytes are left out here]\n` : '');
    return Buffer.concat([...this.head, note, Buffer.concat(this.tail).subarray(-this.most / 2)]);
  }
}

/** Two contests' files must not be mixed, and we delete none that a teacher may need. */
export function requireUnused(folder: string): void {
  if (OWN_NAMES.some((name) => existsSync(join(folder, name))))
    throw new Failure(
      `${folder} holds the results of another contest. Finish that one with --resume, delete the folder, or give --out another.`,
    );
  writing(folder, () => mkdirSync(folder, { recursive: true }));
}

function writing(folder: string, write: () => void): void {
  try {
    write();
  } catch (error) {
    const { code } = Object(error);
    const reasons: Record<string, string> = { ENOSPC: 'the disk is full', EEXIST: 'a file is in the way' };
    throw code ? new Failure(`Cannot write in --out ${folder}: ${reasons[code] ?? code}.`) : error;
  }
}

export class OutFolder {
  /** Each entrant's own folder, by the player's id. */
  private readonly folders: Map<string, string>;

  constructor(
    readonly path: string,
    entrants: readonly Entrant[],
  ) {
    // No player's name has brackets.
    const folderOf = (name: string): string =>
      join(path, OWN_NAMES.includes(name.toLowerCase()) ? `${name} (entrant)` : name);
    this.folders = new Map(entrants.map(({ playerId, name }) => [playerId, folderOf(name)]));
    for (const folder of [join(path, TRANSCRIPTS), ...this.folders.values()])
      writing(path, () => mkdirSync(folder, { recursive: true }));
  }

  logFor(playerId: string, matchId: string): MatchLog {
    const kept = {
      input: new CappedBytes(STREAMS.input.most),
      output: new CappedBytes(STREAMS.output.most),
      errors: new CappedBytes(STREAMS.errors.most),
    };
    const unsaved = new Set<keyof typeof STREAMS>(['input', 'output']);
    const write: MatchLog['write'] = (stream, bytes) => {
      kept[stream].add(bytes);
      unsaved.add(stream);
    };
    const save = (): void => {
      for (const stream of unsaved) {
        const file = join(this.folders.get(playerId) ?? this.path, `${matchId}.${STREAMS[stream].ending}`);
        writing(this.path, () => writeFileSync(file, kept[stream].bytes));
      }
      unsaved.clear();
    };
    return { write, save };
  }

  write(name: 'standings.csv' | 'standings.json', content: string | Uint8Array): void {
    writing(this.path, () => writeFileSync(join(this.path, name), content));
  }

  writeTranscript(matchId: string, transcript: object): void {
    const file = join(this.path, TRANSCRIPTS, `${matchId}.json`);
    writing(this.path, () => writeFileSync(file, `${JSON.stringify(transcript)}\n`));
  }

  /** Empties each entrant's lists, for `listMatch` and `listFault` to fill. */
  beginLists(): void {
    for (const folder of this.folders.values())
      for (const list of LISTS) writing(this.path, () => rmSync(join(folder, list), { force: true }));
  }

  listMatch({ id, seats, result }: MatchSummary): void {
    const players = seats.map(({ player }) => player).join(' vs ');
    for (const { playerId } of seats)
      this.list(playerId ?? '', 'matches.txt', `${id}  ${players}: ${result?.text ?? 'The game failed.'}`);
  }

  listFault(fault: NotedFault): void {
    this.list(fault.playerId, 'faults.txt', faultText(fault, `In the match ${fault.matchId}, the program`));
  }

  /** Deletes the logs of every other match. Those matches were cut off, and are played again under a new id. */
  keepLogsOf(matchIds: ReadonlySet<string>): void {
    for (const folder of this.folders.values()) {
      for (const name of readdirSync(folder)) {
        const id = LOG_FILE.exec(name)?.[1];
        if (id && !matchIds.has(id)) rmSync(join(folder, name));
      }
    }
  }

  private list(playerId: string, name: (typeof LISTS)[number], text: string): void {
    const folder = this.folders.get(playerId);
    if (folder) writing(this.path, () => appendFileSync(join(folder, name), `${printable(text, false)}\n`));
  }
}
