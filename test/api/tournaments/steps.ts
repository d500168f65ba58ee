export const pathTo = ({ id }, rest = '') => `/v1/tournaments/${id}${rest}`;

/** Rock Paper Scissors of one round, so that a test decides each match with two moves. */
export const TERMS = { name: 'Cup', game: 'rock-paper-scissors', format: 'round-robin' };

export async function create(organiser, terms = {}) {
  return (await organiser.post('/v1/tournaments', { ...TERMS, ...terms }).expect(201)).body;
}

/** The entrants join in this order. */
export async function begin(organiser, entrants, terms) {
  const tournament = await create(organiser, terms);
  for (const entrant of entrants) await entrant.post(pathTo(tournament, '/join')).expect(200);
  return (await organiser.post(pathTo(tournament, '/start')).expect(200)).body;
}

/** The loop of an ordinary bot, until the tournament has ended. `moveOf` is given the match. */
export async function playThrough(player, tournament, moveOf) {
  while ((await player.read(pathTo(tournament))).status === 'running') {
    const { items } = await player.read('/v1/players/me/turns?wait=0.1');
    for (const match of items)
      await player.post(`/v1/matches/${match.id}/moves?turn=${match.turn}`, moveOf(match));
  }
}

export async function tableOf(client, tournament) {
  const rows = await client.readAll(pathTo(tournament, '/standings'));
  return rows.map(({ rank, player, points }) => [rank, player, points]);
}
