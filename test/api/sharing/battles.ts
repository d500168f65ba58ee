const NAME = '🦊'.repeat(32);

/** A duel of such heroes takes about four blows for each point of health, and each blow about 850 bytes. */
export function battle(health, ...players) {
  const setup = { heroes: Array(3).fill({ name: NAME, health, attacks: [{ name: NAME, min: 0, max: 1 }] }) };
  const seats = [0, 1].map((seat) => ({ player: players[seat] ?? 'bot:random', setup }));
  return { game: 'battle-arena', options: { mode: 'duels' }, seed: 'battle', seats };
}
