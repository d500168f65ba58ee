import type { VNode } from 'preact';
import { isOver } from '../../sdk/state';
import type { Tournament } from '../../sdk/types';
import { PAUSED } from '../../sdk/wording';
import { gameInfo } from '../api/catalog';
import { RulesButton } from '../games/rules';
import { href, type Route } from '../router';
import { FeedPage } from '../ui/feed';
import { Heading, Panel } from '../ui/page';
import { Bracket } from './bracket';
import { NewTournamentPage } from './create-page';
import { CrossTable } from './cross-table';
import { Invitation, OwnEntry, takesEntrants } from './entry';
import { TournamentsPage } from './list-page';
import { hasCrossTable, readDetails, type TournamentDetails, useLiveTournament } from './live';
import { Organising, roleIn } from './organising';
import { Projector } from './projector';
import { Rounds } from './rounds';
import { Champions, Entrants, Standings } from './standings';
import { kindOf, matchTermsOf, progressOf, scoringOf } from './terms';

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
  const { id, name, format, round } = tournament;
  const game = gameInfo(tournament.game);
  const started = round > 0;
  const role = roleIn(tournament);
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
        <div class="notice">
          <b>This tournament was cancelled</b>
          <p>
            {tournament.note}
            {started && ' The matches that were finished stand.'}
          </p>
        </div>
      )}
      {tournament.paused && !isOver(tournament) && <p class="notice">{PAUSED}</p>}
      <OwnEntry progress={details} onChange={onChange} />
      {started && format === 'knockout' && <Bracket details={details} />}
      <div class={`columns ${role && !started ? 'starting' : ''}`}>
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
          {role && <Organising tournament={tournament} role={role} onChange={onChange} />}
          <Terms tournament={tournament} />
        </div>
      </div>
      {started && hasCrossTable(tournament) && <CrossTable details={details} />}
    </div>
  );
}

function Terms({ tournament }: { tournament: Tournament }): VNode {
  const { id, game, format, round, organiser, fairness } = tournament;
  return (
    <Panel title="Terms">
      <p>{matchTermsOf(tournament)}</p>
      <p class="muted">
        Organised by {organiser ?? 'the operator'}. {scoringOf(tournament)}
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
