import { Failure, isRefusal } from '../sdk/transport';
import type { GameInfo, Match } from '../sdk/types';
import { SUSPENDED } from '../sdk/wording';
import { manageAccount } from './account';
import { joinCommand } from './address';
import { styled } from './ansi';
import { MatchLoop, rulesOf } from './match-loop';
import { checkSettings, type MatchSettings } from './match-settings';
import { joinMatch, newMatch } from './new-match';
import { findPlayers, showLeaderboard } from './players';
import { choose, confirm, orQuit } from './questions';
import { screenFor } from './screens';
import { playTwoNames } from './screens/pseudo-war';
import type { Session, SignIn } from './sign-in';
import type { Terminal } from './terminal';
import { chooseTournament, playTournament } from './tournament';

/** Where play starts: at the menus, or straight at a game, a match or a tournament. */
export class Menus {
  private session: Session | undefined;

  constructor(
    private readonly terminal: Terminal,
    private readonly signIn: SignIn,
    private readonly games: readonly GameInfo[],
    private readonly settings: MatchSettings,
  ) {}

  async browse(): Promise<void> {
    const entries = this.games.map((game) => [game.name, game] as const);
    let game = await orQuit(choose(this.terminal, 'Which game?', entries));
    for (;;) {
      const action = await orQuit(
        choose(this.terminal, game.name, [
          ['Game Rules', 'rules'],
          ['Start New Game', 'start'],
          ['Exit', 'exit'],
          ['Choose Another Game', 'other'],
          ['Join a Tournament', 'tournament'],
          ['Leaderboard', 'leaderboard'],
          ['Find Players', 'players'],
          ['My Account', 'account'],
        ] as const),
      );
      if (action === 'exit') return;
      if (action === 'rules') this.terminal.say(rulesOf(game, this.terminal).trimEnd());
      if (action === 'start') await this.start(game);
      if (action === 'tournament') await this.offerTournaments(game);
      if (action === 'leaderboard') await showLeaderboard(await this.signedIn(), game);
      if (action === 'players') await findPlayers({ terminal: this.terminal, api: this.signIn.guest });
      if (action === 'account') this.session = await manageAccount(this.signIn, await this.signedIn());
      if (action === 'other') game = await orQuit(choose(this.terminal, 'Which game?', entries));
    }
  }

  async playGame(id: string): Promise<void> {
    const game = this.gameCalled(id);
    this.introduce(game);
    const byNames = game.id === 'pseudo-war' && screenFor(game.id, game.rulesVersion);
    const noFlags = !this.signIn.hasName && !Object.values(this.settings).some(Boolean);
    return byNames && noFlags ? playTwoNames(this.terminal, this.signIn, game) : this.start(game);
  }

  async join(id: string): Promise<void> {
    this.terminal.say('');
    const session = await this.signedIn();
    const match = await joinMatch(session, this.games, id, this.settings);
    this.introduce(this.gameCalled(match.game));
    await this.playSeries(session, match);
  }

  async enter(tournamentId: string): Promise<void> {
    await playTournament(await this.signedIn(), (id) => this.gameCalled(id), tournamentId);
  }

  private async offerTournaments(game: GameInfo): Promise<void> {
    const id = await chooseTournament(await this.signedIn(), game);
    try {
      if (id) await this.enter(id);
    } catch (error) {
      if (!isRefusal(error, 'forbidden', 'tournament-full', 'tournament-not-open', 'tournament-ended'))
        throw error;
      this.terminal.warn(error.message);
    }
  }

  private gameCalled(id: string): GameInfo {
    const game = this.games.find((known) => known.id === id.toLowerCase());
    if (game) return game;
    throw new Failure(
      `There is no game "${id}". Choose from: ${this.games.map((known) => known.id).join(', ')}.`,
    );
  }

  private introduce({ name, summary }: GameInfo): void {
    this.terminal.say('', styled('bold', name), summary, '');
  }

  private async signedIn(): Promise<Session> {
    return (this.session ??= await this.signIn.interactively());
  }

  private async start(game: GameInfo): Promise<void> {
    checkSettings(this.settings, game);
    const session = await this.signedIn();
    await this.playSeries(session, await newMatch(session, this.games, game, this.settings));
  }

  private async playSeries(session: Session, first: Match): Promise<void> {
    const { api } = session;
    for (
      let match = first, before: Match | undefined;
      ;
      before = match, match = await api.rematch(match.id)
    ) {
      const { status, result } = await new MatchLoop(session, this.gameCalled(match.game), match).play();
      // Suspending a player calls their match off or resigns it, so either ending may be a suspension.
      if ((!result || result.reason === 'walkover') && (await api.me()).suspended)
        throw new Failure(SUSPENDED);
      if (status === 'aborted' && before)
        this.terminal.sayUnwrapped(`To offer it again: ${joinCommand(api.connection.url, before.id)}`);
      if (status !== 'finished') return;
      this.terminal.say('');
      if (!(await orQuit(confirm(this.terminal, 'Play another match?', true))))
        return decline(session, match);
    }
  }
}

/** Lets an opponent who has asked for a rematch stop waiting. */
async function decline({ api }: Session, { id }: Match): Promise<void> {
  const { rematchId } = await api.match(id);
  if (!rematchId || (await api.match(rematchId)).status !== 'waiting') return;
  await api.withdraw(rematchId);
}
