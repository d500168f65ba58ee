import type { Outcome } from '../contract/types';
import { folded } from '../engine/labels';
import type { UnratedResult } from './records';

// Results are found through one sorted table of (term, facet, time). A term is a filter with many
// possible values; the facet holds those with few. Any mix of filters is then a handful of ranges,
// each already in order, so a page costs the same however many results there are.

export interface ResultFilter {
  /** The games to look in: one, or all. */
  games: readonly string[];
  playerId?: string;
  /** Only with `playerId`. */
  opponentId?: string;
  /** Only with `playerId`. */
  outcome?: Outcome;
  label?: string;
  rated?: boolean;
  tag?: string;
  since?: number;
  until?: number;
}

export interface Term {
  term: string;
  /** The outcomes to look under. A term that names no player has only the empty one. */
  outcomes: readonly (Outcome | '')[];
}

const EVERY_RESULT = '*';
const tagTerm = (tag: string): string => `tag ${tag}`;
const labelTerm = (label: string): string => `label ${folded(label)}`;
const playerTerm = (id: string, tag?: string | null): string => (tag ? `${id} ${tagTerm(tag)}` : id);
const pairTerm = (id: string, opponentId: string): string => `${id} vs ${opponentId}`;

export function facetOf(game: string, rated: boolean, outcome: Outcome | ''): string {
  return `${game} ${rated ? 'r' : 'u'}${outcome.charAt(0)}`;
}

/** Everything that a result is found under, each once. */
export function entriesOf({ game, rated, tag, seats }: UnratedResult): { term: string; facet: string }[] {
  const entries = new Map<string, { term: string; facet: string }>();
  const add = (term: string, outcome: Outcome | '' = ''): void => {
    entries.set(`${term}\n${outcome}`, { term, facet: facetOf(game, rated, outcome) });
  };
  add(EVERY_RESULT);
  if (tag) add(tagTerm(tag));
  for (const { seat, playerId, label, outcome } of seats) {
    add(labelTerm(label));
    add(playerTerm(playerId), outcome);
    if (tag) add(playerTerm(playerId, tag), outcome);
    for (const other of seats) if (other.seat !== seat) add(pairTerm(playerId, other.playerId), outcome);
  }
  return [...entries.values()];
}

/** The terms that a result must all have to pass the filter. There is at least one. */
export function termsOf({ playerId, opponentId, outcome, label, tag }: ResultFilter): Term[] {
  const outcomes: Outcome[] = outcome ? [outcome] : ['win', 'loss', 'draw'];
  const terms: Term[] = [];
  if (playerId && opponentId) terms.push({ term: pairTerm(playerId, opponentId), outcomes });
  if (playerId && (tag || !opponentId)) terms.push({ term: playerTerm(playerId, tag), outcomes });
  if (tag && !playerId) terms.push({ term: tagTerm(tag), outcomes: [''] });
  if (label !== undefined) terms.push({ term: labelTerm(label), outcomes: [''] });
  return terms.length > 0 ? terms : [{ term: EVERY_RESULT, outcomes: [''] }];
}
