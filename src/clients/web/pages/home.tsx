import type { VNode } from 'preact';
import { catalog } from '../api/catalog';
import { session } from '../api/session';
import { Cover } from '../games/cover';
import { RulesButton } from '../games/rules';
import { href } from '../router';
import { useTitle } from '../ui/page';
import { MyMatches } from './my-matches';

export function HomePage(): VNode {
  const player = session.value;
  useTitle('Welcome');
  return (
    <div class="stack roomy">
      <div class="welcome">
        <h1>
          Welcome to <em>Parlor</em>
        </h1>
        <p>
          Pull up a chair{player && `, ${player.name}`}. Play the computer, someone beside you, a friend far
          away, or whoever walks in.
        </p>
      </div>
      {player && <MyMatches />}
      <ul class="shelf" aria-label="Games">
        {catalog.value.map((game) => {
          const { min, max } = game.seats;
          return (
            <li class="box">
              <Cover game={game.id} />
              <h2>{game.name}</h2>
              <p class="muted">{game.summary}</p>
              <div class="actions">
                <a
                  class="button small primary"
                  href={href(['games', game.id])}
                  aria-label={`Play ${game.name}`}
                >
                  Play
                </a>
                <RulesButton game={game} />
                <small>{min === max ? min : `${min}–${max}`} players</small>
              </div>
            </li>
          );
        })}
        <li class="box invitation">
          <h2>Who's in?</h2>
          <p>Take an open seat, or watch a match as it is played.</p>
          <a class="button small" href={href(['lobby'])}>
            Visit the lobby
          </a>
        </li>
      </ul>
    </div>
  );
}
