import { version } from '../../package.json';

const DESCRIPTION = `A referee for small games. A *game* is a set of rules; a *match* is one playing of it.

- Reading is public, and shows what a spectator may see. Writing needs a token.
- A body that starts with \`{\` is JSON, whatever its Content-Type. Form pairs set plain fields: \`game=pseudo-war&options.rounds=5\`.
- JSON is never coerced. An unknown field or query parameter is a 400 that names it. \`null\` for an optional field, and a blank filter, count as left out.
- Errors are \`application/problem+json\` with a stable \`code\`. A refused request changes nothing.
- \`game\` tells the types of options, setup, view, moves and events.
- Later releases may add games, fields, event types, codes and reasons. Ignore what you do not know: every event has a \`text\`, and every match has \`legalMoves\`.
- Most operations also answer \`Accept: text/plain\`. Such forms are under each response's \`x-renderings\`, so that a generated client's types hold only the JSON.`;

export const FRONT_MATTER = {
  openapi: '3.1.0',
  info: { title: 'Parlor', version, description: DESCRIPTION },
  servers: [{ url: 'http://localhost:3000', description: 'Where Parlor listens.' }],
  tags: [
    { name: 'Players', description: 'Signing up, tokens and profiles.' },
    { name: 'Games', description: 'The rules, and experiments on them.' },
    { name: 'Matches', description: 'Making, finding, following and leaving matches.' },
    { name: 'Moves', description: 'Playing, and looking back.' },
    { name: 'Rounds', description: 'Moves grouped into rounds.' },
    {
      name: 'Tournaments',
      description: 'Round robins, Swiss tournaments and knockouts, for people and bots.',
    },
    { name: 'Results', description: 'History, statistics, ratings and proof.' },
    { name: 'Server', description: 'For operators.' },
  ],
};

export const SECURITY_SCHEMES = {
  bearer: { type: 'http', scheme: 'bearer', description: 'The token that signing up gave you.' },
  signupKey: {
    type: 'http',
    scheme: 'bearer',
    description: 'Only on a server whose operator has set SIGNUP_KEY.',
  },
  operator: { type: 'http', scheme: 'bearer', description: "The server's OPERATOR_KEY, if it has one." },
};
