import { seenBy } from '../../src/engine/secrecy';

const open = { type: 'peeked', text: 'Ada peeks', card: null };
const secret = { seat: 0, fields: { text: 'Ada peeks at R3', card: 'R3' } };
const step = { number: 5, turn: 3, round: 2, seat: 0, move: { type: 'peek' }, events: [{ ...open, secret }] };

test.each([
  { who: 'its seat', viewer: 0, ended: false, told: true },
  { who: 'another seat', viewer: 1, ended: false, told: false },
  { who: 'a spectator', viewer: null, ended: false, told: false },
  { who: 'a spectator after the end', viewer: null, ended: true, told: true },
])('whether a secret or a sealed move is told to $who: $told', ({ viewer, ended, told }) => {
  const { move, events } = seenBy(step, { viewer, ended, turn: 3 });
  expect(move).toEqual(told ? step.move : null);
  expect(events).toEqual([told ? { ...open, ...secret.fields } : open]);
});

test('a sealed move is shown once its turn has passed, and a secret is not', () => {
  expect(seenBy(step, { viewer: 1, ended: false, turn: 4 })).toMatchObject({
    move: step.move,
    events: [open],
  });
});

test('a resignation is never sealed', () => {
  const resignation = { ...step, move: { type: 'resign' } };
  expect(seenBy(resignation, { viewer: 1, ended: false, turn: 3 }).move).toEqual({ type: 'resign' });
});
