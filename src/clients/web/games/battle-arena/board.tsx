import type { VNode } from 'preact';
import type { Schemas } from '../../../sdk/types';
import { heroName } from '../../../sdk/wording';
import { labelOf } from '../../match/seats';
import { BLUE, Picture, RED } from '../../ui/picture';
import { withBotNames } from '../../words';
import { NextRound } from '../buttons';
import type { BoardProps } from '../screen';
import { Shield } from './art';

type Hero = Schemas['BattleArenaHero'];

export function BattleArenaBoard({ match, view, moves, controls }: BoardProps<'battle-arena'>): VNode {
  const duels = match.options.mode === 'duels';
  const events = moves.at(-1)?.events ?? [];
  const blows = events.filter((event) => event.type === 'attack');
  const damageTo = ({ id }: Hero): number =>
    blows.reduce((sum, { target, damage }) => sum + (target.id === id ? damage : 0), 0);
  const winner = match.result?.winner ?? null;
  const lastDuel = view.duels.at(-1);
  return (
    <>
      {winner !== null && (
        <p class="game-over">
          <b>Game Over</b> Team {winner + 1} ({labelOf(match, winner)}) wins
        </p>
      )}
      <div class="teams">
        {view.teams.map((team, seat) => {
          // In duels the dead leave their team's list.
          const fallen = duels ? view.fallen.filter((hero) => hero.seat === seat) : [];
          return (
            <section aria-label={`Team ${seat + 1}`}>
              <h3>
                Team {seat + 1}: {labelOf(match, seat)}
              </h3>
              <ul class="stack">
                {[...team, ...fallen].map((hero) => (
                  <HeroCard
                    key={hero.id}
                    hero={hero}
                    damage={damageTo(hero)}
                    upNext={duels && !match.result && hero === team[0]}
                  />
                ))}
              </ul>
            </section>
          );
        })}
      </div>
      {lastDuel && (
        <p class="centered">
          Duel {view.duels.length}: <b>{withBotNames(heroName(match, lastDuel.winner))}</b> defeated{' '}
          {withBotNames(heroName(match, lastDuel.loser))}.
        </p>
      )}
      <NextRound match={match} controls={controls} />
    </>
  );
}

function HeroCard({ hero, damage, upNext }: { hero: Hero; damage: number; upNext: boolean }): VNode {
  const { id, seat, name, health, maxHealth, attacks } = hero;
  const share = health / maxHealth;
  const emblem = [...id].reduce((sum, character) => sum + character.charCodeAt(0), 0);
  return (
    <li class={`hero ${health === 0 ? 'fallen' : ''} ${upNext ? 'marked' : ''}`}>
      <Picture box="0 0 40 46">
        {health === 0 ? (
          <Shield color="#847f92" emblem={null} />
        ) : (
          <Shield color={seat === 0 ? RED : BLUE} emblem={emblem} />
        )}
      </Picture>
      <p>
        <b>{name}</b> {upNext && <span class="badge">Up next</span>}
      </p>
      <p class="health">
        {health === 0 ? 'Fallen' : `${health}/${maxHealth}`} {damage > 0 && <b>−{damage}</b>}
      </p>
      <span
        class={`meter ${share < 0.3 ? 'low' : ''}`}
        role="meter"
        aria-label={`Health of ${name}`}
        aria-valuemin={0}
        aria-valuemax={maxHealth}
        aria-valuenow={health}
      >
        <span style={{ width: `${share * 100}%` }} />
      </span>
      <small>
        {attacks.map(({ name, min, max }) => (
          <span>
            {name} {min}–{max}{' '}
          </span>
        ))}
      </small>
    </li>
  );
}
