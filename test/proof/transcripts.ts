import { playOut } from '../support/client';

const seatsOf = (...players) => players.map((player) => ({ player }));
const heroes = [{ name: 'Zoë', attacks: [{ name: 'Jab', min: 20, max: 60 }] }];

/** Transcripts of every game, every kind of mover and every ending, as a real server wrote them. */
export async function recordTranscripts(server) {
  const [ada, grace] = [await server.signUp('Ada'), await server.signUp('Grace')];
  const played = (id) => playOut(id, ada);
  const wait = () => server.advance(1000);
  const clock = (onTimeout) => ({ seconds: 1, onTimeout });

  async function record(request, finish) {
    const { id } = await ada.create({ seed: 'proof', ...request });
    await finish(id);
    return server.guest.read(`/v1/matches/${id}/transcript`);
  }

  return {
    war: await record({ game: 'pseudo-war' }, played),
    throws: await record({ game: 'rock-paper-scissors', options: { rounds: 3 } }, played),
    uno: await record({ game: 'uno-express', seats: seatsOf('bot:random', 'me', 'bot:expert') }, played),
    teams: await record({ game: 'battle-arena' }, played),
    duels: await record(
      {
        game: 'battle-arena',
        options: { mode: 'duels' },
        seats: [{ player: 'me', setup: { heroes } }, { player: 'me' }],
      },
      played,
    ),
    marks: await record(
      {
        game: 'tic-tac-toe',
        seats: [{ player: 'me', label: 'Zoë 李', setup: { symbol: '✓' } }, { player: 'bot:random' }],
      },
      played,
    ),
    resignedOutOfTurn: await record(
      { game: 'uno-express', seats: seatsOf('me', 'bot:casual', 'me') },
      async (id) => {
        await ada.resign(id, '?seat=2');
        await played(id);
      },
    ),
    movedByClock: await record({ game: 'tic-tac-toe', clock: clock('move') }, async () => {
      for (let turn = 0; turn < 5; turn++) await wait();
    }),
    forfeited: await record({ game: 'tic-tac-toe', clock: clock('forfeit') }, (id) =>
      ada.move(id, 'b2').then(wait),
    ),
    neverCame: await record(
      { game: 'rock-paper-scissors', seats: seatsOf('me', 'me'), clock: clock('forfeit') },
      (id) => ada.move(id, 'rock').then(wait),
    ),
    allLeft: await record(
      { game: 'rock-paper-scissors', options: { rounds: 2 }, seats: seatsOf('me', 'me') },
      async (id) => {
        for (const shape of ['rock', 'paper']) await ada.move(id, shape);
        await server.advance(30 * 86_400_000);
      },
    ),
    neverStarted: await record({ game: 'tic-tac-toe', seats: seatsOf('me', 'Grace') }, (id) =>
      ada.resign(id),
    ),
    withEntropy: await record({ game: 'pseudo-war', seed: undefined, seats: seatsOf('me', 'Grace') }, (id) =>
      grace.join(id, { entropy: 'lucky-7' }).then(() => played(id)),
    ),
  };
}
