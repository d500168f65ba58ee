import { type BotName, isBot } from '../../engine/bots';
import type { Game } from '../../engine/game';
import { distinctLabels } from '../../engine/labels';
import { keyOf } from '../../engine/random';
import type { MatchContext } from '../../engine/referee';
import type { MatchRecord, SeatRecord, SeatWishes } from '../../store/records';

/** A match's seats are one object from its start to its end, so they key what is worked out from them. */
const contexts = new WeakMap<MatchRecord['seats'], MatchContext>();

export function wishesOf({ preset, joined }: SeatRecord): SeatWishes {
  return {
    label: joined?.label ?? preset.label,
    setup: joined?.setup ?? preset.setup,
    entropy: joined?.entropy,
  };
}

/** By seat, told apart, as they would be if the match started now. An open seat may have none. */
export function labelsOf(seats: readonly SeatRecord[]): (string | null)[] {
  const wished = seats.map((seat) => wishesOf(seat).label ?? seat.player?.name ?? null);
  const distinct = distinctLabels(wished.filter((label) => label !== null));
  return wished.map((label) => (label === null ? null : (distinct.shift() ?? label)));
}

export function entropyOf({ seats }: MatchRecord): (string | null)[] {
  return seats.map(({ joined }) => joined?.entropy ?? null);
}

/** By seat, with `null` for a person. */
export function botsOf({ seats }: MatchRecord): (BotName | null)[] {
  return seats.map(({ player }) => (isBot(player?.id) ? player.id : null));
}

/** What the referee needs of a match that has started. */
export function contextOf(match: MatchRecord, game: Game): MatchContext {
  const known = contexts.get(match.seats);
  if (known) return known;
  const labels = match.seats.map(({ settled }) => settled?.label ?? '');
  const setups = match.seats.map(({ settled }) => settled?.setup ?? null);
  const context = {
    game,
    table: { options: match.options, labels, setups },
    key: keyOf(match.seed, entropyOf(match)),
  };
  contexts.set(match.seats, context);
  return context;
}
