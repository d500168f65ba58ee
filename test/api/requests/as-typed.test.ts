import { exactValidatorOf } from '../../../src/contract/game-validator';
import { battleArena } from '../../../src/games/battle-arena';
import { useServer } from '../../support/server';
import { countUp } from '../games/count-up';

const BLANKS = ['\u200B', ' ', '\u00A0\u3000', '\u3164', '\u2800', '\uFE0F', '\u200D\u2060', '\u0301'];
const object = (properties) => ({ type: 'object', properties });
const { schemas } = countUp();
const options = object({
  goal: schemas.options.properties.goal,
  colour: { enum: ['red', 'Blue', 'BLUE'] },
  size: { enum: [1, 2] },
  share: { type: 'number' },
  limit: { type: ['integer', 'null'] },
  steps: { type: 'array', items: { type: 'integer' } },
  code: { type: 'string', pattern: '^[a-z]{3}$' },
  square: { type: 'string', pattern: '^[a-c][1-3]$', examples: ['b2'] },
  notes: { type: 'object', propertyNames: { pattern: '^[a-z]+$' }, additionalProperties: true },
});
const server = useServer({}, [countUp({ schemas: { ...schemas, options } })]);
let ada;
beforeAll(async () => void (ada = await server.signUp('Ada')));

const CUP = { name: 'Cup', game: 'tic-tac-toe', format: 'swiss' };
const OPEN = [{ player: 'me' }, {}];
const errorsOf = async (path, body) => (await ada.post(path, body).expect(400)).body.errors;
const optionsFrom = async (pairs) => (await ada.create(`game=count-up&${pairs}`)).options;

describe('one of a fixed set of values may be in any letter case, and have outer spaces', () => {
  test.each(['Swiss', ' swiss ', '\tSWISS\n'])('%j is swiss, in JSON and in a form', async (format) => {
    for (const body of [{ ...CUP, format }, new URLSearchParams({ ...CUP, format }).toString()])
      expect((await ada.post('/v1/tournaments', body).expect(201)).body.format).toBe('swiss');
  });

  test('at any depth, below a game that is misspelt too, while free text stays as it is', async () => {
    const clock = { seconds: 5, onTimeout: 'Warn' };
    const json = { game: 'Battle-Arena ', options: { mode: 'DUELS' }, clock, tag: 'Teams' };
    const form = 'game=Battle-Arena+&options.mode=DUELS&clock.seconds=5&clock.onTimeout=Warn&tag=Teams';
    for (const body of [json, form])
      expect(await ada.create(body)).toMatchObject({
        game: 'battle-arena',
        options: { mode: 'duels' },
        clock: { seconds: 5, onTimeout: 'warn' },
        tag: 'Teams',
      });
  });

  test('in a list, a join and a move', async () => {
    const simulation = 'game=pseudo-war&matches=1&bots=Bot:Random&bots=BOT:EXPERT';
    expect((await ada.post('/v1/simulations', simulation).expect(200)).body.wins).toHaveLength(2);
    const { id } = await ada.create({ game: 'battle-arena', seats: [{}, {}] });
    await ada.join(id, { options: { mode: 'Teams' } });
    const match = await ada.create({ game: 'rock-paper-scissors' });
    const { moves } = await ada.move(match.id, { type: 'Throw', shape: ' ROCK' });
    expect(moves[0].move).toEqual({ type: 'throw', shape: 'rock' });
  });

  test('in a query, and among the options of a filter', async () => {
    const { id } = await ada.create({ game: 'count-up', options: { colour: 'red' } });
    await ada.resign(id);
    const found = await ada.read(
      '/v1/results?game=Count-Up&reason=+Resignation&rated=True&options[colour]=RED',
    );
    expect(found.items.map(({ matchId }) => matchId)).toEqual([id]);
    await ada.get('/v1/results/export?format=CSV').expect('Content-Type', /csv/);
  });

  test('unless it could mean two of them, or none', async () => {
    expect(await optionsFrom('options.colour=+BLUE')).toMatchObject({ colour: 'BLUE' });
    for (const colour of ['blue', 'r ed', ''])
      expect(await errorsOf('/v1/matches', { game: 'count-up', options: { colour } })).toEqual([
        { field: 'options.colour', message: 'must be red, Blue or BLUE' },
      ]);
  });

  test('and is then the same request as one that is exact', async () => {
    const create = (format) => ada.post('/v1/tournaments', { ...CUP, format }).set('Idempotency-Key', 'k');
    expect((await create('Swiss').expect(201)).body.id).toBe((await create('swiss').expect(201)).body.id);
  });
});

describe('a form', () => {
  test.each(['0x10', '0b11', '0o7', '1e1', 'Infinity', '1_0', '1,0', '+', '٣'])(
    'does not read %s as a number',
    async (text) => {
      const errors = await errorsOf(
        '/v1/matches',
        `game=count-up&options.goal=${text}&options.share=${text}`,
      );
      expect(errors.map(({ field }) => field)).toEqual(['options.goal', 'options.share']);
    },
  );

  test('reads decimals, with a sign, noughts in front or outer spaces', async () => {
    expect(await optionsFrom('options.goal=+010&options.share=-.5&options.size=2.0')).toMatchObject({
      goal: 10,
      share: -0.5,
      size: 2,
    });
  });

  test('reads one item as a list, and a blank as null where that is a value', async () => {
    expect(await optionsFrom('options.steps=3&options.limit=')).toMatchObject({ steps: [3], limit: null });
  });
});

describe('text that does not fit a pattern is told so in words', () => {
  test('in the name of a tournament', async () => {
    expect(await errorsOf('/v1/tournaments', { ...CUP, name: 'A\tcup' })).toEqual([
      { field: 'name', message: expect.stringMatching(/^must be free text .* no control characters$/) },
    ]);
  });

  test.each([
    [{ code: 'A' }, 'options.code', 'must be a string in the form that its schema gives'],
    [{ square: 'z9' }, 'options.square', 'must be a string such as "b2"'],
    [{ notes: { A: 1 } }, 'options.notes.A', expect.stringMatching(/^is not known; a name here [\w ]+$/)],
  ])('where a loaded game has no words for it: %j', async (given, field, message) => {
    const errors = await errorsOf('/v1/matches', { game: 'count-up', options: given });
    expect(errors[0]).toEqual({ field, message });
    expect(JSON.stringify(errors)).not.toContain('^');
  });
});

describe('a name that is blank to the eye', () => {
  test.each(BLANKS)('is refused for a tournament, a seat and a tag: %j', async (name) => {
    expect(await errorsOf('/v1/tournaments', { ...CUP, name })).toEqual([
      { field: 'name', message: 'must not be blank' },
    ]);
    const errors = await errorsOf('/v1/matches', {
      game: 'pseudo-war',
      tag: name,
      seats: [{ label: name }, {}],
    });
    expect(errors.map(({ field }) => field)).toEqual(['seats[0].label', 'tag']);
  });

  test('is refused in a join, for the seat and for a hero', async () => {
    const { id } = await (await server.signUp()).create({ game: 'battle-arena', seats: OPEN, rated: false });
    const heroes = [{ name: '\u200B', attacks: [{ name: 'Hit', min: 1, max: 2 }] }];
    const fieldOf = async (body) => (await errorsOf(`/v1/matches/${id}/join`, body))[0].field;
    expect([await fieldOf({ label: '\u200B' }), await fieldOf({ setup: { heroes } })]).toEqual([
      'label',
      'setup.heroes[0].name',
    ]);
  });

  test('is still taken from a transcript, where letter case is not forgiven', () => {
    const validator = exactValidatorOf(battleArena);
    validator.checkSetup({ heroes: [{ name: ' ', attacks: [{ name: ' ', min: 1, max: 2 }] }] }, 'setup');
    expect(() => validator.checkOptions({ mode: 'Teams' })).toThrow('must be teams or duels');
  });

  test.each(['_', '👩‍👩‍👧', 'क्\u200Dष', '\u200Bx'])('is not %j', async (name) => {
    expect((await ada.post('/v1/tournaments', { ...CUP, name }).expect(201)).body.name).toBe(name);
  });
});
