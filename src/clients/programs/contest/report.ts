// What a contest prints and writes when it has finished, or has been stopped.
import { type Api, MAX_PAGE } from '../../sdk/api';
import { isOver } from '../../sdk/state';
import type { MatchSummary, Schemas, Tournament } from '../../sdk/types';
import type { Output } from '../../terminal/connection';
import { print } from '../command';
import { type Fault, faultText } from '../faults';
import type { Journal, NotedFault } from './journal';
import type { OutFolder } from './out';

const MOST_REASONS_SHOWN = 3;
const TRANSCRIPTS_AT_ONCE = 8;

/** One entrant's faults. */
class Faults {
  /** As `--json` lists them. */
  readonly all: (Omit<Fault, 'errorOutput'> & { matchId: string })[] = [];
  private readonly shown = new Map<string, { count: number; last: NotedFault }>();

  add(fault: NotedFault): void {
    const { matchId, kind, reason, hint } = fault;
    this.all.push({ matchId, kind, reason, hint });
    const count = this.shown.get(reason)?.count ?? 0;
    const isNewKind = ![...this.shown.values()].some(({ last }) => last.kind === kind);
    if (count > 0 || isNewKind || this.shown.size < MOST_REASONS_SHOWN)
      this.shown.set(reason, { count: count + 1, last: fault });
  }

  /** Each reason once, with the number of matches. */
  lines(name: string): string[] {
    const groups = [...this.shown.values()];
    const lines = groups.map(({ count, last }) => {
      const where = count === 1 ? 'in the match' : `in ${count} matches, the last being`;
      return faultText(last, `- ${name}, ${where} ${last.matchId},`);
    });
    const others = groups.reduce((left, { count }) => left - count, this.all.length);
    return others > 0 ? [...lines, `- ${name} failed in other ways in ${others} more.`] : lines;
  }
}

export interface Reporting {
  api: Api;
  journal: Journal;
  out?: OutFolder;
  json: boolean;
  /** Says where the matches can be seen. */
  whereToLook: string;
  output: Output;
}

/** Prints the table and the faults, and fills `--out`. Returns the table, and whether any program had a fault. */
export async function report(
  tournament: Tournament,
  { api, journal, out, json, whereToLook, output }: Reporting,
): Promise<{ rows: Schemas['TournamentStanding'][]; anyFaults: boolean }> {
  const { id, note, entrants } = tournament;
  const say = (text: string): void => (json ? output.say(text) : print(text));
  if (!json) print(await api.standingsText(id));

  const matchIds = new Set<string>();
  out?.beginLists();
  if (out || journal.mayHaveFaults) {
    for await (const match of playedMatches(api, id)) {
      matchIds.add(match.id);
      out?.listMatch(match);
    }
  }
  const faults = new Map(entrants.map(({ playerId }) => [playerId, new Faults()]));
  for await (const fault of journal.faultsIn(matchIds)) {
    faults.get(fault.playerId)?.add(fault);
    out?.listFault(fault);
  }
  const faultsOf = new Map(entrants.map(({ player, playerId }) => [player, faults.get(playerId)]));
  const page = await api.standings(id);
  const items = page.items.map((row) => ({ ...row, faults: faultsOf.get(row.player)?.all ?? [] }));
  if (json) console.log(JSON.stringify({ ...page, items }));
  const lines = [...faultsOf].flatMap(([name, own]) => own?.lines(name) ?? []);
  const wentWrong = lines.length > 0 && ['What went wrong:', ...lines].join('\n');
  const rest = [note, wentWrong, `${whereToLook}, under the tournament ${id}.`].filter(Boolean);
  say(`${json ? '' : '\n'}${rest.join('\n\n')}`);

  if (out) {
    out.write('standings.json', `${JSON.stringify({ ...page, items }, null, 2)}\n`);
    out.write('standings.csv', new Uint8Array(await api.standingsCsv(id)));
    out.keepLogsOf(matchIds);
    // They can take minutes, and whoever has stopped a contest does not want to wait.
    if (isOver(tournament)) {
      output.say(`Writing ${matchIds.size} transcripts.`);
      await writeTranscripts(api, matchIds, out, output.interrupted);
      if (!output.interrupted.aborted) say(`The standings, transcripts and logs are in ${out.path}`);
    }
  }
  return { rows: page.items, anyFaults: lines.length > 0 };
}

/** Without those that are in play or were cut off. */
async function* playedMatches(api: Api, tournament: string): AsyncGenerator<MatchSummary> {
  let cursor: string | undefined;
  do {
    const page = await api.matches({ tournament, limit: MAX_PAGE, cursor });
    yield* page.items.filter(({ result, abort }) => result || abort?.reason === 'game-fault');
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
}

async function writeTranscripts(
  api: Api,
  ids: Set<string>,
  out: OutFolder,
  stop: AbortSignal,
): Promise<void> {
  const queue = ids.values();
  const work = async (): Promise<void> => {
    for (const id of queue) if (!stop.aborted) out.writeTranscript(id, await api.transcript(id));
  };
  await Promise.all(Array.from({ length: TRANSCRIPTS_AT_ONCE }, work));
}
