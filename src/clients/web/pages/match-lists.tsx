import type { VNode } from 'preact';
import { gameInfo, gameName } from '../api/catalog';
import type { GameId, MatchSummary, Result } from '../api/types';
import { Cover } from '../games/cover';
import { noteOpenSeats } from '../match/lost-seat';
import { invitesMe, labelOf, myAwaitedSeat, mySeats } from '../match/seats';
import { termsOf } from '../match/terms';
import { href } from '../router';
import { dateAndTime, friendly } from '../words';

export const REFRESH_MS = 5000;

function Row(props: {
  game: GameId;
  names: string[];
  note: string;
  action: string;
  link: string;
  urgent?: boolean;
}): VNode {
  const names = props.names.join(' vs. ');
  const game = gameName(props.game);
  return (
    <li>
      <Cover game={props.game} />
      <div>
        <b>{names}</b>
        <small>
          {game} · {props.note}
        </small>
      </div>
      <a
        class={`button small ${props.urgent ? 'primary' : ''}`}
        href={props.link}
        aria-label={`${props.action}: ${game}, ${names}`}
      >
        {props.action}
      </a>
    </li>
  );
}

export function MatchList({ matches, empty }: { matches: MatchSummary[]; empty?: string }): VNode {
  if (matches.length === 0) return <p class="empty">{empty}</p>;
  return (
    <ul class="rows">
      {matches.map((match) => {
        const action = actionOn(match);
        noteOpenSeats(match);
        return (
          <Row
            key={match.id}
            game={match.game}
            names={match.seats.map(({ seat }) => labelOf(match, seat))}
            note={gameInfo(match.game) ? termsOf(match) : 'Waits for a game that this server no longer has'}
            action={action}
            urgent={action !== 'Open' && action !== 'Watch'}
            link={href(['matches', match.id])}
          />
        );
      })}
    </ul>
  );
}

function actionOn(match: MatchSummary): string {
  if (!gameInfo(match.game)) return 'Open';
  if (myAwaitedSeat(match) !== undefined) return 'Your turn';
  if (mySeats(match).length > 0) return 'Open';
  if (invitesMe(match)) return 'Invited';
  return match.status === 'waiting' ? 'Join' : 'Watch';
}

export function ResultList({ results }: { results: Result[] }): VNode {
  return (
    <ul class="rows" aria-label="Results">
      {results.map(({ matchId, game, seats, text, rated, finishedAt }) => (
        <Row
          key={matchId}
          game={game}
          names={seats.map(({ label }) => friendly(label))}
          note={[
            friendly(text).replace(/( the match)?\.$/, ''),
            seats.map(({ score }) => score).join('–'),
            rated ? 'Rated' : 'Practice',
            dateAndTime(finishedAt),
          ].join(' · ')}
          action={gameInfo(game) ? 'Replay' : 'Open'}
          link={href(['matches', matchId, 'replay'])}
        />
      ))}
    </ul>
  );
}
