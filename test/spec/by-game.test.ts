import { expandByGame } from '../../scripts/spec/by-game';
import { finishSpec } from '../../scripts/spec/finish';
import { draftSpec } from '../../scripts/tsoa';
import { refTo } from '../../src/contract/spec';
import { Validator } from '../../src/contract/validator';

const object = (properties, required = Object.keys(properties)) => ({ type: 'object', properties, required });
const tagged = (type, properties) => object({ type: { type: 'string', enum: [type] }, ...properties });
const integer = { type: 'integer' };

/** What tsoa makes of a sixth game's types.ts. */
const NIM = {
  NimOptions: object({ stones: { ...integer, default: 12 } }, []),
  NimView: object({ left: integer }),
  NimMove: tagged('take', { count: integer }),
  NimEvent: tagged('stones-taken', { text: { type: 'string' } }),
  NimTypes: object({
    options: refTo('NimOptions'),
    setup: refTo('Nothing'),
    view: refTo('NimView'),
    move: refTo('NimMove'),
    event: refTo('NimEvent'),
  }),
};

let draft;
beforeAll(async () => (draft = await draftSpec()), 180_000);

function withNim(extra = {}) {
  const schemas = { ...structuredClone(draft.components.schemas), ...NIM, ...extra };
  schemas.GameCatalog.properties.nim = refTo('NimTypes');
  return { ...draft, components: { schemas } };
}

test('a sixth game needs only its line in the catalog to join every union, and changes no route', () => {
  const [five, six] = [finishSpec(draft), finishSpec(withNim())];
  const { schemas } = six.components;
  expect(six.paths).toEqual(five.paths);
  expect(schemas.GameId.enum).toEqual([...five.components.schemas.GameId.enum, 'nim']);

  const unions = Object.entries(schemas).filter(
    ([, { discriminator }]) => discriminator?.mapping['tic-tac-toe'],
  );
  expect(unions.map(([name]) => name)).toEqual(
    expect.arrayContaining(['Match', 'MatchRequest', 'Update', 'Result']),
  );
  for (const [name, { discriminator }] of unions)
    expect(discriminator.mapping.nim).toBe(refTo(`Nim${name}`).$ref);
  expect(schemas.NimMatch.properties.legalMoves.items).toEqual(refTo('NimMove'));
});

test("a sixth game's requests take its own options, and its answers have them all", () => {
  const { schemas } = finishSpec(withNim()).components;
  const check = new Validator(schemas).checkOf(refTo('MatchRequest'));
  check({ game: 'nim', options: {} }, 'body');
  check({ game: 'nim', options: { stones: 3 } }, 'body');
  expect(() => check({ game: 'nim', options: { rounds: 3 } }, 'body')).toThrow(/options\.rounds/);
  expect(schemas.NimOptions.required).toEqual(['stones']);
});

test("a game's type may not have a name that the API makes for it", () => {
  const { schemas } = withNim({ NimSeat: object({}) }).components;
  expect(() => expandByGame(schemas)).toThrow('nim has a type NimSeat');
});
