import { disjointMatchings } from '../../src/tournament/matching';

// A Swiss keeps its promise because rounds that were found ahead once are found again. This is the first step of
// that argument. A larger field never has to look ahead, as a Swiss has at most 64 rounds.
test('before the first round, all the rounds are found for every field of up to 128', () => {
  for (let size = 2; size <= 128; size += 2) {
    const vertices = [...Array(size).keys()];
    const all = vertices.flatMap((one) => vertices.slice(one + 1).map((other) => [one, other]));
    const rounds = Math.min(64, size - 1);
    const edges = new Set(disjointMatchings(size, all, rounds).flat());
    expect([size, edges.size]).toEqual([size, (rounds * size) / 2]);
  }
});
