import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { hasEnded } from '../../sdk/state';
import type { Match } from '../../sdk/types';
import { ownDepartureText } from '../../sdk/wording';
import { gameInfo, gameName, isGameGone, loadCatalog } from '../api/catalog';
import { api } from '../api/client';
import { refreshIdentity } from '../api/identity';
import { Board } from '../games/board';
import { FairnessTest } from '../games/fairness-test';
import { RulesButton } from '../games/rules';
import { TournamentLink, useOccasion } from '../tournaments/next-match';
import { useAction } from '../ui/action';
import { FeedPage } from '../ui/feed';
import { Heading, Panel, Warning } from '../ui/page';
import { useControls } from './controls';
import { Ending } from './ending';
import { type MatchWithMoves, type Receive, useLiveMatch } from './live-match';
import { Announcer, Log, usePublicMoves } from './log';
import { LostSeat } from './lost-seat';
import { NoShow } from './no-show';
import { useRenewal } from './offer';
import { Players } from './players';
import { Proof } from './proof';
import { QuitButton } from './quit';
import { myAwaitedSeat, mySeats } from './seats';
import { termsOf } from './text';
import { Turn } from './turn';
import { WaitingRoom } from './waiting-room';

export function MatchPage({ id }: { id: string }): VNode {
  const { current, status, receive } = useLiveMatch(id);
  return (
    <FeedPage what="match" status={status}>
      {current && <MatchScreen {...current} receive={receive} />}
    </FeedPage>
  );
}

function MatchScreen({ match, moves, receive }: MatchWithMoves & { receive: Receive }): VNode {
  const controls = useControls(match, receive);
  const { run, error } = useAction();
  const occasion = useOccasion(match);
  const publicMoves = usePublicMoves({ match, moves });
  useRenewal(match, receive);

  const game = gameInfo(match.game);
  const gone = isGameGone(match);
  // The server may have restarted with other games since this page was loaded. The old list will do if this fails.
  useEffect(() => {
    if (gone !== (game === undefined)) loadCatalog().catch(() => undefined);
  }, [gone]);
  const name = gameName(match.game);
  const { status } = match;
  const ended = hasEnded(match);
  // The match may have ended because the player was suspended.
  useEffect(() => {
    if (ended) refreshIdentity();
  }, [ended]);
  const departure = mySeats(match).length === 1 && ownDepartureText(match, moves);
  const quit = async (seat: number): Promise<void> => receive(await api.resign(match.id, undefined, seat));

  return (
    <div data-game={match.game} data-status={status} data-moves={match.moveCount}>
      <Heading
        title={name}
        tab={gone || myAwaitedSeat(match) === undefined ? name : `Your turn: ${name}`}
        alone={!ended && mySeats(match).length > 0}
        note={[occasion, termsOf(match)].filter(Boolean).join(' · ')}
      >
        <TournamentLink match={match} />
        {game && <RulesButton game={game} />}
        {status === 'active' && !gone && (
          <QuitButton match={match} moves={moves} onQuit={(seat) => run(() => quit(seat))} />
        )}
      </Heading>
      <Warning text={error} />
      <div class="columns">
        <div class="stack">
          <Players match={match} />
          <LostSeat match={match} />
          {departure && (
            <p class="notice" role="status">
              {departure}
            </p>
          )}
          {!gone && <NoShow match={match} moves={moves} receive={receive} />}
          {gone && <GameGone match={match} />}
          {status === 'waiting' && !gone && <WaitingRoom match={match} receive={receive} />}
          {ended && <Ending match={match} />}
          {match.view && (
            <section class="table stack" aria-label="The table">
              {status === 'active' && <Turn match={match} />}
              <Board match={match} shown={match} moves={moves} controls={controls} />
              <Warning text={controls.warning} reveal />
            </section>
          )}
        </div>
        <div class="stack">
          {(match.view || moves.length > 0) && <Log match={match} moves={publicMoves} />}
          {game?.hasFairnessTest && <FairnessTest game={game} />}
          <Proof match={match} />
        </div>
      </div>
      {!gone && <Announcer match={match} moves={publicMoves} />}
    </div>
  );
}

function GameGone({ match: { game, status } }: { match: Match }): VNode {
  return (
    <Panel title={`This server no longer has the game ${game}`}>
      <p>
        {status === 'waiting' || status === 'active'
          ? 'The match waits, untouched, until the game is back.'
          : 'The match is kept, but its board cannot be shown until the game is back.'}
      </p>
    </Panel>
  );
}
