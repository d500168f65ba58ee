import { render, type VNode } from 'preact';
import { useErrorBoundary, useRef } from 'preact/hooks';
import { AccountPage } from './account/account-page';
import { Suspension, TokenReminder } from './account/notices';
import { requirePlayer, SignInDialog } from './account/sign-in';
import { catalog, loadCatalog } from './api/catalog';
import { pendingChanges } from './api/client';
import { watchIdentity } from './api/identity';
import { session, wasSignedOut } from './api/session';
import { turns, watchTurns } from './api/turns';
import { MatchPage } from './match/match-page';
import { ReplayPage } from './match/replay-page';
import { OperatorPage } from './operator/operator-page';
import { HistoryPage } from './pages/history';
import { HomePage } from './pages/home';
import { LeaderboardsPage } from './pages/leaderboards';
import { LobbyPage } from './pages/lobby';
import { MyMatchesPage } from './pages/my-matches';
import { PlayersPage } from './pages/players';
import { ProfilePage } from './pages/profile';
import { href, route, type Route } from './router';
import { SetupPage } from './setup/setup-page';
import { StatisticsPage } from './statistics/statistics-page';
import { TournamentTurnNotice } from './tournaments/next-match';
import { TournamentPages } from './tournaments/tournament-page';
import { useScrollRestoration } from './ui/focus';
import { Loaded, useLoad } from './ui/loading';
import { NoticePage, Warning } from './ui/page';
import { guardTaps } from './ui/taps';

const SECTIONS = [
  { name: 'Play', path: [] },
  { name: 'Lobby', path: ['lobby'] },
  { name: 'Tournaments', path: ['tournaments'] },
  { name: 'Leaderboards', path: ['leaderboards'] },
  { name: 'History', path: ['history'] },
];

function App(): VNode {
  const current = route.value;
  const player = session.value;
  const signedOut = wasSignedOut.value;
  const games = useLoad(loadCatalog, []);
  const main = useRef<HTMLElement>(null);
  const address = href(current.path);
  const waiting = turns.value.length;
  useScrollRestoration(current, main);

  return (
    <>
      <header class="masthead">
        <button class="skip" onClick={() => main.current?.focus()}>
          Skip to the content
        </button>
        <a class="brand" href="#/">
          <img src="logo.svg" alt="" width="34" height="34" />
          Parlor
        </a>
        <nav aria-label="Sections">
          {SECTIONS.map(({ name, path }) => (
            <a href={href(path)} aria-current={path[0] === current.path[0] ? 'page' : undefined}>
              {name}
            </a>
          ))}
        </nav>
        {player && (
          <a
            class={`button small mine ${waiting > 0 ? 'primary' : ''}`}
            href={href(['matches'])}
            aria-label={`Your matches${waiting > 0 ? `: ${waiting} waiting for you` : ''}`}
          >
            Matches {waiting > 0 && <span class="badge hurry">{waiting}</span>}
          </a>
        )}
        {player ? (
          <a class="button small me" href={href(['players', player.name], { id: player.id })}>
            <span>{player.name}</span>
          </a>
        ) : (
          <button class="button small me" onClick={() => void requirePlayer()}>
            Sign in
          </button>
        )}
      </header>
      <main ref={main} tabIndex={-1}>
        {signedOut && <Warning text="This server no longer knows your token, so you have been signed out." />}
        <Suspension />
        {current.path[0] !== 'matches' && current.path[0] !== 'account' && <TokenReminder />}
        <TournamentTurnNotice />
        <Loaded load={games}>{() => <Page key={address} {...current} />}</Loaded>
      </main>
      <footer>
        Every move here goes through Parlor's public API. <a href="docs">Build a client of your own</a>.{' '}
        <a href={href(['operator'])}>For the operator</a>.
      </footer>
      <SignInDialog />
      <PendingChange />
    </>
  );
}

function Page({ path, query, visit }: Route): VNode {
  const [fault] = useErrorBoundary((error) => console.error(error));
  if (fault) return <NoticePage title="This page broke" text="Your matches are safe. Reload to try again." />;

  const [section, name, detail] = path;
  const game = catalog.value.find(({ id }) => id === name);
  if (!section) return <HomePage />;
  if (section === 'games' && game) return <SetupPage game={game} />;
  if (section === 'matches' && name && detail === 'replay')
    return <ReplayPage key={visit} id={name} move={query.get('move')} />;
  if (section === 'matches' && name) return <MatchPage id={name} />;
  if (section === 'matches') return <MyMatchesPage />;
  if (section === 'players' && name) return <ProfilePage key={visit} name={name} id={query.get('id')} />;
  if (section === 'players') return <PlayersPage />;
  if (section === 'operator') return <OperatorPage task={name} />;
  if (section === 'tournaments') return <TournamentPages path={path} query={query} visit={visit} />;
  if (section === 'statistics') return <StatisticsPage query={query} visit={visit} />;
  if (section === 'lobby') return <LobbyPage />;
  if (section === 'leaderboards') return <LeaderboardsPage query={query} />;
  if (section === 'history') return <HistoryPage query={query} visit={visit} />;
  if (section === 'account') return <AccountPage />;
  return <NoticePage title="No such page" text="Check that the link is complete." />;
}

/** Says that a change is on its way, from the tap until the answer. */
function PendingChange(): VNode {
  const [change] = pendingChanges.value;
  return (
    <div role="status">
      {change && (
        <p class="toast sending">
          {change.what} is on its way…
          {change.stalled && (
            <small>No answer yet. It is kept, and sent again while this page is open.</small>
          )}
        </p>
      )}
    </div>
  );
}

guardTaps();
watchTurns();
watchIdentity();
const root = document.getElementById('app');
if (root) render(<App />, root);
