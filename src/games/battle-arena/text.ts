import { at } from '../../engine/at';
import type { GameText, Scene, SeenMove } from '../../engine/game';
import { padded, widthOf } from '../../engine/prose';
import type { BattleArenaHero, BattleArenaTypes } from './types';

const BAR_WIDTH = 10;

/** `Team 1 (Ada)`. */
export function teamName(seat: number, labels: readonly string[]): string {
  return `Team ${seat + 1} (${at(labels, seat)})`;
}

function log(moves: readonly SeenMove<BattleArenaTypes>[]): string {
  const told = moves.map(({ round, move, events }) => {
    const lines = events.map((event) => event.text);
    return (move?.type === 'continue' ? [`Round ${round}`, ...lines] : lines).join('\n');
  });
  return told.join('\n\n');
}

function position({ view, labels }: Scene<BattleArenaTypes>): string {
  const heroes = view.teams.flat();
  const nameWidth = Math.max(...heroes.map(({ name }) => widthOf(name)));
  const digits = Math.max(...heroes.map(({ maxHealth }) => String(maxHealth).length));
  const line = (hero: BattleArenaHero): string => {
    const health = `${String(hero.health).padStart(digits)}/${hero.maxHealth}`;
    return `  ${padded(hero.name, nameWidth)}  ${healthBar(hero)} ${health}${hero.health === 0 ? ' dead' : ''}`;
  };

  const lines = view.teams.flatMap((team, seat) => [
    teamName(seat, labels),
    ...(team.length > 0 ? team.map(line) : ['  No heroes left']),
  ]);
  if (view.duels.length > 0) {
    lines.push('Duels', ...view.duels.map(({ winner, loser }) => `  ${winner.name} beat ${loser.name}`));
  }
  if (view.fallen.length > 0) lines.push(`Fallen: ${view.fallen.map(({ name }) => name).join(', ')}`);
  return lines.join('\n');
}

/** Rounds up, so that only the dead have an empty bar. */
function healthBar({ health, maxHealth }: BattleArenaHero): string {
  return `[${'#'.repeat(Math.ceil((BAR_WIDTH * health) / maxHealth)).padEnd(BAR_WIDTH, '.')}]`;
}

export const text: GameText<BattleArenaTypes> = { log, position };
