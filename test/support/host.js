// Somebody's own Express app, with a Parlor under each prefix that is named. It starts as `parlor serve` does.
const express = require('express');
const { createParlor } = require('../../dist/library/server');

async function serve() {
  const { PREFIXES, DATABASE_URL, GAMES } = process.env;
  const app = express().use(express.json());
  for (const [index, prefix] of PREFIXES.split(',').entries()) {
    const { handler } = await createParlor({ databaseUrl: `${DATABASE_URL}.${index}`, games: [GAMES] });
    app.use(prefix, handler);
  }
  const listener = app.listen(0, '127.0.0.1', () => {
    console.log(`serving at http://127.0.0.1:${listener.address().port}`);
  });
}

void serve();
