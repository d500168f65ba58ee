import { randomUUID } from 'node:crypto';
import { pathOf, SECOND } from '../matches/requests';
import { pathTo } from '../tournaments/steps';

// What happens at the club. A command is given `pick`, which takes one of a list by the step's seeded numbers. It
// mostly picks what makes sense, and whatever the server refuses is simply not done.

export const CLOCK_SECONDS = 60;
const GAMES = ['count-up', 'count-up', 'rock-paper-scissors'];
const CLOCKS = [
  { onTimeout: 'forfeit', noShow: 'forfeit' },
  { onTimeout: 'forfeit', noShow: 'abort' },
  { onTimeout: 'move' },
].map((clock) => ({ seconds: CLOCK_SECONDS, ...clock }));

const of = ({ name }) => `/v1/players/${name}`;
const active = (club) => club.players.filter(({ status }) => status === 'active');
const withId = (club, id) => club.players.find((player) => player.id === id);
const organiserOf = (club, { organiser }) =>
  club.players.find(({ name }) => name === organiser) ?? club.operator;

async function someTournament(club, pick, ...statuses) {
  const { operator } = club;
  const found = pick(await operator.readAll(`/v1/tournaments?status=${pick(statuses)}`));
  return found && operator.read(pathTo(found));
}

/** Half of the time, one who has a match in play. */
async function someEntrant(club, pick) {
  const inPlay = pick([true, false]) ? await club.operator.readAll('/v1/matches?status=active') : [];
  const match = pick(inPlay.filter(({ tournamentId }) => tournamentId));
  if (match) return [await club.operator.read(pathTo({ id: match.tournamentId })), pick(match.seats)];
  const tournament = await someTournament(club, pick, 'open', 'running', 'running');
  return [tournament, pick(tournament?.entrants.filter(({ withdrawn }) => !withdrawn) ?? [])];
}

async function found(club, pick) {
  const organiser = pick([...active(club), club.operator]);
  const format = pick(['round-robin', 'swiss', 'knockout']);
  const name = `Title${randomUUID()}`;
  club.titles.set(name, organiser);
  const tournament = await club.send(organiser, 'post', '/v1/tournaments', {
    name,
    format,
    game: pick(GAMES),
    clock: pick(CLOCKS),
    matchesPerPairing: pick([1, 1, 2]),
    matchesAtOnce: pick([undefined, undefined, 1]),
    rounds: format === 'swiss' ? pick([undefined, 3]) : undefined,
    rated: pick([true, true, true, false]),
    players: pick([[], [], ['bot:casual'], ['bot:casual', 'bot:expert']]),
  });
  if (!tournament) return null;
  const entrants = active(club).filter((player) => player === organiser || pick([true, true, false]));
  for (const player of entrants) await club.send(player, 'post', pathTo(tournament, '/join'));
  return tournament;
}

async function start(club, pick) {
  const tournament = (await someTournament(club, pick, 'open')) ?? (await found(club, pick));
  if (tournament) await club.send(organiserOf(club, tournament), 'post', pathTo(tournament, '/start'));
}

async function join(club, pick) {
  const [tournament, player] = [await someTournament(club, pick, 'open', 'running'), pick(club.players)];
  const joined = tournament && (await club.send(player, 'post', pathTo(tournament, '/join')));
  if (joined?.status === 'running') club.reach('a late entry');
}

async function withdraw(club, pick) {
  const [tournament, entrant] = await someEntrant(club, pick);
  const player = withId(club, entrant?.playerId);
  const after = player && (await club.send(player, 'post', pathTo(tournament, '/withdraw')));
  if (after?.startedAt) club.did('left', player.id, { tournamentId: tournament.id });
}

async function remove(club, pick) {
  const [tournament, entrant] = await someEntrant(club, pick);
  if (!entrant) return;
  const by = pick([organiserOf(club, tournament), club.operator]);
  const after = await club.send(by, 'post', pathTo(tournament, '/withdraw'), { player: entrant.player });
  const deed = by.id === entrant.playerId ? 'left' : 'removed';
  if (after?.startedAt) club.did(deed, entrant.playerId, { tournamentId: tournament.id });
}

/** Founds a tournament first if none is open, and removes somebody if nobody is barred. */
async function readmit(club, pick) {
  if (!(await someTournament(club, pick, 'open'))) await found(club, pick);
  const tournament = await someTournament(club, pick, 'open');
  const name = tournament?.barred[0] ?? pick(tournament?.entrants ?? [])?.player;
  if (!name) return;
  const player = active(club).find((one) => one.name === name);
  const joining = () => club.send(player, 'post', pathTo(tournament, '/join'));
  if (tournament.barred.length === 0)
    await club.send(club.operator, 'post', pathTo(tournament, '/withdraw'), { player: name });
  if (player) expect(await joining()).toBeNull();
  await club.send(club.operator, 'post', pathTo(tournament, '/join'), { player: name });
  if (!player) return;
  expect(await joining()).not.toBeNull();
  club.reach('a readmission');
}

async function cancel(club, pick) {
  const tournament = await someTournament(club, pick, 'open', 'running', 'running', 'running');
  if (!tournament) return;
  const by = pick([organiserOf(club, tournament), organiserOf(club, tournament), club.operator]);
  if (await club.send(by, 'post', pathTo(tournament, '/cancel')))
    club.did('cancelled', by.id, { tournamentId: tournament.id });
}

/** A match outside tournaments. The last who is invited may leave it waiting. */
async function invite(club, pick) {
  const [creator, ...others] = new Set([0, 1, 2].map(() => pick(active(club))));
  if (!creator) return;
  const guests = others.length > 0 ? others.map(({ name }) => name) : ['bot:casual'];
  const match = await club.send(creator, 'post', '/v1/matches', {
    game: others.length > 1 ? 'count-up' : pick(GAMES),
    clock: pick(CLOCKS),
    seats: ['me', ...guests].map((player) => ({ player })),
  });
  for (const guest of match ? others.slice(pick([0, 0, 0, 1])) : [])
    await club.send(guest, 'post', pathOf(match, '/join'));
}

/** Some of the players make a move in each match that waits for them. */
async function move(club, pick) {
  for (const player of active(club).filter(() => pick([true, true, false]))) {
    const { body } = await player.get('/v1/players/me/turns');
    for (const match of body.items ?? [])
      await club.send(player, 'post', pathOf(match, `/moves?turn=${match.turn}`), pick(match.legalMoves));
  }
}

async function resign(club, pick) {
  const match = pick(await club.operator.readAll('/v1/matches?status=active'));
  const player = match && withId(club, pick(match.seats).playerId);
  if (player && (await club.send(player, 'post', pathOf(match, '/resign'))))
    club.did('resigned', player.id, { matchId: match.id });
}

async function rename(club, pick) {
  const [player, name] = [pick(club.players), club.newName()];
  if (await club.send(pick([player, club.operator]), 'patch', of(player), { name })) player.name = name;
}

async function suspend(club, pick) {
  const player = pick(active(club));
  if (!player || !(await club.send(club.operator, 'patch', of(player), { suspended: true }))) return;
  if (player.status === 'active') player.status = 'suspended';
  club.did('suspended', player.id);
}

async function restore(club, pick) {
  const player = pick(club.players.filter(({ status }) => status === 'suspended'));
  if (!player || !(await club.send(club.operator, 'patch', of(player), { suspended: false }))) return;
  player.status = 'active';
  club.did('restored', player.id);
}

/** A newcomer takes their place, and often their name. */
async function erase(club, pick) {
  const player = pick(club.players);
  const by = pick([player, club.operator]);
  if (!(await club.send(by, 'delete', of(player)))) return;
  player.status = 'erased';
  club.did('erased', player.id, { themself: by === player });
  await club.signUp(club.racing ? undefined : pick([undefined, player.name]));
}

/** Sends an earlier request again, with its key. It gets its first answer, and changes nothing. */
async function repeat(club, pick) {
  const method = pick(['post', 'post', 'patch', 'delete']);
  const request = pick(club.requests.filter((one) => one.method === method));
  if (!request) return;
  const lists = () =>
    Promise.all(
      ['players', 'tournaments', 'matches?status=active', 'matches?status=waiting'].map((list) =>
        club.operator.readAll(`/v1/${list}`),
      ),
    );
  const before = await lists();
  const { status, body } = await club.deliver(request);
  // A repeat must pass the same gate as any request: its token must work, and the game that it names be loaded.
  const refusals = [
    { suspended: 403, erased: 401 }[request.client.status],
    request.body?.game === 'count-up' && club.versions.length === 0 && 400,
  ];
  if (!refusals.includes(status))
    expect([status, body.id]).toEqual([request.answer.status, request.answer.body.id]);
  await club.settle();
  expect(await lists()).toEqual(before);
  club.reach(`a repeated ${method}`);
}

async function wait(club, pick) {
  const seconds = pick([CLOCK_SECONDS / 2, CLOCK_SECONDS]);
  club.note(`${seconds} s pass`);
  await club.server.advance(seconds * SECOND);
}

async function restart(club, pick) {
  const choices = club.versions.includes(1) ? [[], [], [2], [1, 2]] : [[1], [1, 2]];
  await club.restart(pick(choices), pick([0, 10 * CLOCK_SECONDS * SECOND]));
}

/** The server is killed just after it has stored a suspension, and before any match or tournament has heard of it. */
async function suspendAndDie(club, pick) {
  const player = pick(active(club));
  if (!player) return;
  const { running, now } = club.server;
  const edit = { playerId: player.id, status: 'suspended', byOperator: true, stamp: randomUUID(), now };
  await running.store.players.edit(edit);
  club.note(`${player.name} is suspended`);
  player.status = 'suspended';
  club.did('suspended', player.id);
  await club.restart(club.versions, 10 * SECOND);
}

/** Three commands at once. Only one is about an account, so that the diary knows each name and status. */
async function race(club, pick) {
  const others = [move, move, withdraw, remove, cancel, resign, start, join];
  const commands = [pick([rename, suspend, erase, move]), pick(others), pick(others)];
  club.racing = true;
  const outcomes = await Promise.allSettled(commands.map((command) => command(club, pick)));
  club.racing = false;
  for (const { status, reason } of outcomes) if (status === 'rejected') throw reason;
}

/** Each command, and how often it comes. */
export const COMMANDS = [
  [move, 20],
  [start, 7],
  [wait, 7],
  [race, 6],
  [repeat, 6],
  [invite, 5],
  [restore, 5],
  [join, 4],
  [withdraw, 5],
  [remove, 4],
  [found, 3],
  [readmit, 3],
  [rename, 3],
  [erase, 3],
  [restart, 3],
  [cancel, 3],
  [resign, 3],
  [suspend, 2],
  [suspendAndDie, 1],
];
