import { z } from 'zod';
import { bounded } from '../../contract/decoding';
import { optionsSchemaOf } from '../../contract/game-schemas';
import { choiceMeantBy } from '../../contract/mending';
import { excerpt, invalid } from '../../contract/problems';
import { type Schema, valuesOf } from '../../contract/schema';
import type { QueryObject, ResultFilters } from '../../contract/types';
import type { Game } from '../../engine/game';
import { listed } from '../../engine/prose';
import type { ResultFilter } from '../../store/results/search';
import type { Caller } from '../caller';
import { LAST_TIME } from '../paging';
import type { PlayerService } from '../players/players';
import type { GameRegistry } from '../games';

/** No player has this id, so a name that nobody has simply finds nothing. */
const NOBODY = 'nobody';

/** Where their game is not loaded. Otherwise a filter may name all that it has. */
const MOST_OPTIONS = 10;

const DATE = z.iso.date();
/** ISO 8601, also as SQL and `date` write it. An offset's plus sign arrives as a space unless it was escaped. */
const TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(?:Z|([-+ ])(\d\d)(?::?(\d\d))?)?)?$/i;

export async function filterOf(
  query: ResultFilters,
  caller: Caller,
  players: PlayerService,
  registry: GameRegistry,
): Promise<ResultFilter> {
  const { game, player, opponent, outcome, label, rated, tag, reason, seats } = query;
  for (const field of ['opponent', 'outcome'] as const) {
    if (query[field] !== undefined && player === undefined)
      throw invalid(field, 'must be used together with player');
  }
  const idOf = async (name: string | undefined): Promise<string | undefined> =>
    name === undefined ? undefined : ((await players.find(caller, name))?.id ?? NOBODY);
  const games = game ? [game] : [...registry.ids, ...registry.absent];
  const allLoaded = !games.some((id) => registry.absent.includes(id));
  return {
    games,
    options: optionsOf(
      query.options,
      allLoaded ? registry.games.filter(({ id }) => games.includes(id)) : null,
    ),
    reason,
    seats,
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

/** A misspelt option would only find nothing, so it is refused. `rules` is `null` if some are not loaded to ask. */
function optionsOf(given: QueryObject, rules: readonly Game[] | null): ResultFilter['options'] {
  const entries = Object.entries<unknown>(bounded(Object(given), ['options']));
  if (!rules && entries.length > MOST_OPTIONS)
    throw invalid('options', `must name at most ${MOST_OPTIONS} options`);
  return entries.map(([name, value]) => {
    const field = `options.${excerpt(name)}`;
    // In a query, 5 may be a number or a text.
    const written = typeof value === 'string' ? [value, ...asJson(value)] : [value];
    const readings = rules ? checkedReadings(field, name, written, rules) : written;
    // SQLite would read anything else as a path.
    if (!/^[\p{L}_][\p{L}\p{N}_-]*$/u.test(name)) throw invalid(field, 'must be the name of an option');
    return { name, values: readings.map((reading) => JSON.stringify(reading)) };
  });
}

function asJson(text: string): unknown[] {
  try {
    return [bounded(JSON.parse(text))];
  } catch {
    return [];
  }
}

/** With the choice, if there is one, that is meant in another letter case. */
function checkedReadings(
  field: string,
  name: string,
  written: readonly unknown[],
  rules: readonly Game[],
): unknown[] {
  const known = rules.flatMap((game) => Object.entries<Schema>(Object(optionsSchemaOf(game).properties)));
  const schemas = known.flatMap(([other, schema]) => (other === name ? [schema] : []));
  if (schemas.length === 0) {
    const names = [...new Set(known.map(([other]) => other))];
    throw invalid(
      field,
      `is not known; ${names.length > 0 ? `use ${listed(names, 'or')}` : 'this game has no options'}`,
    );
  }
  const [text] = written;
  const choices = schemas.flatMap(
    (schema) => valuesOf(schema) ?? (schema.type === 'boolean' ? [true, false] : []),
  );
  const spelling = typeof text === 'string' ? choiceMeantBy(text, choices.map(String)) : undefined;
  const readings = [...new Set([...written, ...choices.filter((choice) => String(choice) === spelling)])];
  const wants = schemas.map((schema) => {
    const values = valuesOf(schema);
    if (values) return readings.some((reading) => values.includes(reading)) ? [] : values.map(String);
    const has = (type: string): boolean => readings.some((reading) => typeof reading === type);
    if (schema.type === 'boolean') return has('boolean') ? [] : ['true', 'false'];
    return (schema.type === 'integer' || schema.type === 'number') && !has('number') ? ['a number'] : [];
  });
  if (wants.every(({ length }) => length > 0))
    throw invalid(field, `must be ${listed([...new Set(wants.flat())], 'or')}`);
  return readings;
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
