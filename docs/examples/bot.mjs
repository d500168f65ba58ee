// node bot.mjs [URL] [GAME]
const [url = 'http://localhost:3000', game = 'tic-tac-toe'] = process.argv.slice(2);

async function call(path, token, json) {
  const headers = {
    'Idempotency-Key': crypto.randomUUID(),
    ...(token && { Authorization: `Bearer ${token}` }),
  };
  const request = { method: json ? 'POST' : 'GET', headers, body: JSON.stringify(json) };
  for (; ; await new Promise((resolve) => setTimeout(resolve, 1000))) {
    const signal = AbortSignal.timeout(10_000); // Longer than any `wait` below. It covers the body too.
    const response = await fetch(`${url}/v1${path}`, { ...request, signal }).catch(() => null);
    const body = await response?.json().catch(() => null);
    if (!body || response.status === 429 || response.status >= 500) continue; // Again, with the same key.
    if (response.ok || response.status === 409) return body; // A 409: the match moved on without us.
    throw new Error(body.detail);
  }
}

const { name, token } = await call('/players', null, {});
console.log(`${name} is playing ${game}`);
for (let turns = []; ; turns = (await call('/players/me/turns?wait=5', token)).items) {
  if (turns.length === 0) await call('/matchmaking', token, { game, expiresIn: 15 });
  for (const { id, turn, legalMoves } of turns) {
    const move = legalMoves[Math.floor(Math.random() * legalMoves.length)];
    await call(`/matches/${id}/moves?turn=${turn}`, token, move);
  }
}
