import type { VNode } from 'preact';
import type { GameId, MatchSummary, Result } from '../../sdk/types';
import { isLabelled, ratedText } from '../../sdk/wording';
import { gameInfo, gameName } from '../api/catalog';
import { Cover } from '../games/cover';
import { noteOpenSeats } from '../match/lost-seat';
import { invitesMe, myAwaitedSeat, mySeats } from '../match/seats';
import { termsOf } from '../match/text';
import { href } from '../router';
import { useQuery } from '../ui/loading';
import { Panel } from '../ui/page';
import { PlayerName } from '../ui/player';
import { dateAndTime, withBotNames } from '../words';

export const REFRESH_MS = 5000;

type Seats = readonly { player: string | null; label: string | null }[];

export function SeatNames({ seats }: { seats: Seats }): VNode {
  return (
    <>
      {seats.map(({ player, label }, seat) => (
        <>
          {seat > 0 && ' vs. '}
          {player ? <PlayerName name={player} label={label} /> : <i>Open seat</i>}
        </>
      ))}
    </>
  );
}

function spoken({ player, label }: Seats[number]): string {
  if (!player) return 'Open seat';
  return isLabelled(player, label) ? `${label} (${withBotNames(player)})` : withBotNames(label ?? player);
}

function Row(props: {
  game: GameId;
  seats: Seats;
  note: string;
  action: string;
  link: string;
  urgent?: boolean;
  onClick?(event: Event): void;
}): VNode {
  const names = props.seats.map(spoken).join(' vs. ');
  const game = gameName(props.game);
  return (
    <li>
      <Cover game={props.game} />
      <div>
        <b>
          <SeatNames seats={props.seats} />
        </b>
        <small>
          {game} · {props.note}
        </small>
      </div>
      <a
        class={`button small ${props.urgent ? 'primary' : ''}`}
        href={props.link}
        onClick={props.onClick}
        aria-label={`${props.action}: ${game}, ${names}`}
      >
        {props.action}
      </a>
    </li>
  );
}

/** `onPick` takes the place of following a match's link. */
export function MatchList({
  matches,
  empty,
  onPick,
}: {
  matches: MatchSummary[];
  empty?: string;
  onPick?(id: string): void;
}): VNode {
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
            seats={match.seats}
            onClick={
              onPick &&
              ((event) => {
                event.preventDefault();
                onPick(match.id);
              })
            }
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
          seats={seats}
          note={[
            withBotNames(text, seats).replace(/( the match)?\.$/, ''),
            seats.map(({ score }) => score).join(seats.some(({ score }) => score < 0) ? ', ' : '–'),
            ratedText(rated),
            dateAndTime(finishedAt),
          ].join(' · ')}
          action={gameInfo(game) ? 'Replay' : 'Open'}
          link={href(['matches', matchId, 'replay'])}
        />
      ))}
    </ul>
  );
}

const MOST_SHOWN = 12;

/**
 * Matchmaking pairs only equal terms, so two people could wait side by side for ever. Shows nothing if nobody
 * waits.
 */
export function OtherOffers(props: { title: string; game: GameId; onPick?(id: string): void }): VNode | null {
  const query = { game: props.game, joinable: true, perCreator: 2 };
  const { value } = useQuery(['matches', query], (server) => server.matches(query), REFRESH_MS);
  const offers = value?.items.filter((match) => mySeats(match).length === 0) ?? [];
  if (offers.length === 0) return null;
  return (
    <Panel title={props.title}>
      <MatchList matches={offers.slice(0, MOST_SHOWN)} onPick={props.onPick} />
    </Panel>
  );
}
