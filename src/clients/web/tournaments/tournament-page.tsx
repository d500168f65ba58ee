import type { VNode } from 'preact';
import { isOver } from '../../sdk/state';
import type { Tournament } from '../../sdk/types';
import { gameInfo } from '../api/catalog';
import { session } from '../api/session';
import { RulesButton } from '../games/rules';
import { href, type Route } from '../router';
import { FeedPage } from '../ui/feed';
import { Heading, Panel } from '../ui/page';
import { Bracket } from './bracket';
import { NewTournamentPage } from './create-page';
import { CrossTable } from './cross-table';
import { Invitation, Organising, OwnEntry, takesEntrants } from './entry';
import { TournamentsPage } from './list-page';
import { readDetails, type TournamentDetails, useLiveTournament } from './live';
import { Projector } from './projector';
import { Rounds } from './rounds';
import { Champions, Entrants, Standings } from './standings';
import { kindOf, matchTermsOf, progressOf } from './terms';

/** Everything under `#/tournaments`. */
export function TournamentPages({ path: [, id, view], query, visit }: Route): VNode {
  if (!id) return <TournamentsPage query={query} visit={visit} />;
  if (id === 'new') return <NewTournamentPage query={query} />;
  return <TournamentPage id={id} projected={view === 'projector'} />;
}

function TournamentPage({ id, projected }: { id: string; projected: boolean }): VNode {
  const { state, status, refresh } = useLiveTournament(id, readDetails);
  return (
    <FeedPage what="tournament" status={status}>
      {state && (projected ? <Projector details={state} /> : <Overview details={state} onChange={refresh} />)}
    </FeedPage>
  );
}

function Overview({ details, onChange }: { details: TournamentDetails; onChange(): void }): VNode {
  const { tournament } = details;
  const { id, name, format, round, organiser } = tournament;
  const game = gameInfo(tournament.game);
  const started = round > 0;
  const organising = organiser === session.value?.name && !isOver(tournament);
  return (
    <div class="stack tournament" data-game={tournament.game}>
      <Heading title={name} note={`${progressOf(tournament)} · ${kindOf(tournament)}`}>
        {game && <RulesButton game={game} />}
        <a class="button small" href={href(['tournaments', id, 'projector'])}>
          Projector view
        </a>
      </Heading>
      <Champions details={details} />
      {tournament.status === 'cancelled' && (
        <p class="notice">
          This tournament was cancelled.{started && ' The matches that were finished stand.'}
        </p>
      )}
      <OwnEntry progress={details} onChange={onChange} />
      {started && format === 'knockout' && <Bracket details={details} />}
      <div class={`columns ${organising && !started ? 'starting' : ''}`}>
        <div class="stack">
          {started ? (
            <Standings details={details} />
          ) : (
            <Panel title="Entrants">
              <Entrants entrants={tournament.entrants} />
            </Panel>
          )}
          {started && format !== 'knockout' && <Rounds details={details} />}
        </div>
        <div class="stack">
          {takesEntrants(tournament) && <Invitation tournament={tournament} />}
          {organising && <Organising tournament={tournament} onChange={onChange} />}
          <Terms tournament={tournament} />
        </div>
      </div>
      {started && format === 'round-robin' && <CrossTable details={details} />}
    </div>
  );
}

function Terms({ tournament }: { tournament: Tournament }): VNode {
  const { id, game, format, round, organiser, fairness } = tournament;
  return (
    <Panel title="Terms">
      <p>{matchTermsOf(tournament)}</p>
      <p class="muted">
        Organised by {organiser ?? 'the operator'}. A win is 1 point, and a draw a half. Whoever lets two
        pairings running go by on time without a move is withdrawn.
        {format === 'knockout' && ' A level pairing plays up to four more matches, and then goes to a lot.'}
      </p>
      {format === 'knockout' && (
        <details>
          <summary>The seed of the lots</summary>
          <dl class="proof">
            <dt>Commitment (SHA-256 of the seed)</dt>
            <dd>{fairness.commitment}</dd>
            <dt>Seed</dt>
            <dd>{fairness.seed ?? 'Shown when the tournament ends'}</dd>
          </dl>
        </details>
      )}
      {round > 0 && (
        <p class="actions">
          <a class="button small" href={href(['history'], { game, tournament: id })}>
            Finished matches
          </a>
          <a class="button small" href={href(['statistics'], { game, tournament: id })}>
            Statistics
          </a>
        </p>
      )}
    </Panel>
  );
}
