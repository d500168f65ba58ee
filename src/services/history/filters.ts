import { z } from 'zod';
import { bounded } from '../../contract/decoding';
import { invalid } from '../../contract/problems';
import type { ResultFilters } from '../../contract/types';
import type { ResultFilter } from '../../store/results/search';
import type { Caller } from '../caller';
import { LAST_TIME } from '../paging';
import type { PlayerService } from '../players/players';
import type { GameRegistry } from '../games';

/** No player has this id, so a name that nobody has simply finds nothing. */
const NOBODY = 'nobody';

const DATE = z.iso.date();
/** ISO 8601, also as SQL and `date` write it. An offset's plus sign arrives as a space unless it was escaped. */
const TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(?:Z|([-+ ])(\d\d)(?::?(\d\d))?)?)?$/i;

export async function filterOf(
  query: ResultFilters,
  caller: Caller,
  players: PlayerService,
  registry: GameRegistry,
): Promise<ResultFilter> {
  const { game, player, opponent, outcome, label, rated, tag } = query;
  for (const field of ['opponent', 'outcome'] as const) {
    if (query[field] !== undefined && player === undefined)
      throw invalid(field, 'must be used together with player');
  }
  const idOf = async (name: string | undefined): Promise<string | undefined> =>
    name === undefined ? undefined : ((await players.find(caller, name))?.id ?? NOBODY);
  return {
    games: game ? [game] : [...registry.ids, ...registry.absent],
    since: timeOf(query.since, 'since'),
    until: timeOf(query.until, 'until'),
    playerId: await idOf(player),
    opponentId: await idOf(opponent),
    label: bounded(label, ['label']),
    outcome,
    rated,
    tag,
    tournamentId: query.tournament,
  };
}

function timeOf(given: string | undefined, field: string): number | undefined {
  if (given === undefined) return undefined;
  const [, date, clock = '00:00', sign, hours, minutes = '00'] = TIME.exec(given) ?? [];
  const zone = sign ? `${sign === '-' ? '-' : '+'}${hours}:${minutes}` : 'Z';
  // Date.parse alone would take 30 February for a day in March.
  const time = DATE.safeParse(date).success ? Date.parse(`${date}T${clock}${zone}`) : NaN;
  if (Number.isNaN(time))
    throw invalid(field, 'must be a date such as 2026-03-01, or a time such as 2026-03-01T09:30:00Z');
  return Math.min(Math.max(time, 0), LAST_TIME);
}
