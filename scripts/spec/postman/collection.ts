import { operationsOf, type Spec } from '../../../src/contract/openapi';
import { FRONT_MATTER } from '../front-matter';
import { afterwards, bearer, requestOf } from './requests';

const MOVE_STEP = 'Move until the match has ended';

const DESCRIPTION = `Run the first folder: it signs up, keeps the token and plays a whole match. The other folders hold every operation, and use the \`token\`, \`matchId\` and \`tournamentId\` that were kept last.

Set \`baseUrl\` for a server elsewhere, and \`signupKey\` if it needs one. To act as the operator, set \`operatorKey\`, or put that key in \`token\`. "Follow a match live" never ends, so leave it out of a run.`;

const keep = (variable: string, value: string): string =>
  `pm.collectionVariables.set('${variable}', ${value});`;
const KEEP_TOKEN = keep('token', 'pm.response.json().token');
const KEEP_MATCH = keep('matchId', 'pm.response.json().id');
const KEPT_BY: Record<string, string> = {
  signUp: KEEP_TOKEN,
  replaceToken: KEEP_TOKEN,
  createMatch: KEEP_MATCH,
  createTournament: keep('tournamentId', 'pm.response.json().id'),
};

/** The first folder. Each step's script runs only if the step succeeded; otherwise the run stops. */
const STEPS = [
  { name: 'Sign up and keep the token', operationId: 'signUp', status: 201, script: [KEEP_TOKEN] },
  {
    name: 'Start a match against the computer',
    operationId: 'createMatch',
    status: 201,
    script: [KEEP_MATCH, keep('move', 'JSON.stringify(pm.response.json().legalMoves[0])')],
  },
  {
    name: MOVE_STEP,
    operationId: 'makeMove',
    body: '{{move}}',
    status: 201,
    script: [
      'const { match } = pm.response.json();',
      "if (match.status === 'active') {",
      `  ${keep('move', 'JSON.stringify(match.legalMoves[0])')}`,
      `  pm.execution.setNextRequest('${MOVE_STEP}');`,
      '}',
    ],
  },
  {
    name: 'See who won',
    operationId: 'getResult',
    status: 200,
    script: [
      'const { reason, text } = pm.response.json();',
      "pm.test('The match was played to its end', () => pm.expect(reason).to.equal('played-out'));",
      'console.log(text);',
    ],
  },
];

/** The spec as a Postman collection, in format 2.1. */
export function collectionOf(spec: Spec): object {
  const endpoints = operationsOf(spec);
  const steps = STEPS.map(({ name, operationId, body, status, script }) => {
    const endpoint = endpoints.find(({ operation }) => operation.operationId === operationId);
    if (!endpoint) throw new Error(`The spec has no operation ${operationId}.`);
    const event = afterwards([
      `pm.test('The status is ${status}', () => pm.response.to.have.status(${status}));`,
      `if (pm.response.code === ${status}) {`,
      ...script.map((line) => `  ${line}`),
      '} else pm.execution.setNextRequest(null);',
    ]);
    return { name, request: requestOf(endpoint, spec, body), event };
  });

  const folders = FRONT_MATTER.tags.map(({ name, description }) => {
    const item = endpoints
      .filter(({ operation }) => operation.tags?.includes(name))
      .map((endpoint) => {
        const { summary, operationId } = endpoint.operation;
        const kept = KEPT_BY[operationId];
        const event = kept && afterwards([`if (pm.response.code === 201) ${kept}`]);
        return { name: summary, request: requestOf(endpoint, spec), event };
      });
    return { name, description, item };
  });

  const variables = {
    baseUrl: 'http://localhost:3000',
    signupKey: '',
    operatorKey: '',
    token: '',
    matchId: '',
    tournamentId: '',
    move: '',
  };
  return {
    info: {
      name: spec.info.title,
      description: DESCRIPTION,
      schema: 'https://schema.getpostman.com/json/collection/v2.1.0/collection.json',
    },
    auth: bearer('token'),
    variable: Object.entries(variables).map(([key, value]) => ({ key, value })),
    item: [{ name: 'Play a match', description: 'Needs no editing.', item: steps }, ...folders],
  };
}
