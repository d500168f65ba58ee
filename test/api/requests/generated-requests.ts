import fc from 'fast-check';
import { escaped, fitting, junk, junkText, mangled, mostly, pairsOf, sometimes } from './generated-values';

const notation = fc.constantFrom(
  '',
  'c',
  'rock',
  'P',
  'a1',
  'b2',
  'd4',
  'z9',
  'a99999999999',
  'N',
  'E',
  'R0',
  'AW b',
  'AT',
);
const headerText = fc.oneof(
  fc.string(),
  fc.constantFrom('0', '1', '2-1', '-1', '9'.repeat(30), 'é', 'k'.repeat(256)),
);

const HEADERS = fc.record({
  Accept: sometimes(mostly(fc.constant('text/plain'), headerText)),
  'Content-Type': sometimes(mostly(fc.constant('application/json'), headerText)),
  'X-Request-Id': mostly(fc.constant(undefined), headerText),
});

/** What one request gets wrong, if anything. With only one fault, it gets as far as that fault. */
const FAULT = fc.record({
  part: fc.constantFrom(null, null, null, null, 'body', 'body', 'bytes', 'query', 'path', 'token'),
  turns: fc.array(fc.nat(20), { minLength: 1, maxLength: 6 }),
  value: junk,
  text: junkText,
});

/** Plans for requests to one operation. `aim` turns a plan into a request, once there is a match to aim at. */
export function plansFor(entry) {
  const { parameters, requestBody } = entry.operation;
  const fieldsIn = (place, valuesOf) =>
    fc.record(
      Object.fromEntries(
        parameters
          .filter((parameter) => parameter.in === place)
          .map((parameter) => [parameter.name, valuesOf(parameter)]),
      ),
    );
  const json = requestBody?.content['application/json'].schema;
  const forms = requestBody?.content['text/plain']
    ? ['json', 'notation', 'legal', 'legal']
    : ['json', 'form'];
  return fc.record({
    entry: fc.constant(entry),
    match: fc.nat(),
    caller: fc.nat(),
    path: fieldsIn('path', ({ schema, name }) => fitting(schema, name)),
    query: fieldsIn('query', ({ schema, name }) =>
      name === 'cursor' ? mostly(fc.constant(undefined), junkText) : sometimes(fitting(schema, name)),
    ),
    ownHeaders: fieldsIn('header', () => sometimes(headerText)),
    headers: HEADERS,
    form: fc.constantFrom(...forms),
    body: json ? fitting(json) : fc.constant(undefined),
    notation,
    fault: FAULT,
  });
}

export function aim(plan, { id, legalMoves }, token) {
  const { entry, fault, form } = plan;
  const spoilt = (part, value) => (fault.part === part ? mangled(value, fault.turns, fault.value) : value);

  const values = { ...plan.path, id };
  const path = entry.path.replace(/\{(\w+)\}/g, (_, name) =>
    escaped((fault.part === 'path' ? fault.text : String(values[name])) || '-'),
  );
  const query = pairsOf(spoilt('query', plan.query));

  const fields = spoilt('body', form === 'legal' ? legalMoves[plan.caller % legalMoves.length] : plan.body);
  const typed = fault.part === 'body' ? fault.text : plan.notation;
  const text = { form: pairsOf(fields), notation: typed }[form] ?? JSON.stringify(fields) ?? '';
  const body = Buffer.from(['post', 'patch'].includes(entry.method) ? text : '');
  if (fault.part === 'bytes')
    for (const turn of fault.turns) body[(turn * 7) % body.length] = plan.caller + turn;

  const bearer = fault.part === 'token' ? escaped(fault.text) : token;
  const headers = {
    ...plan.headers,
    ...plan.ownHeaders,
    Authorization: bearer ? `Bearer ${bearer}` : undefined,
  };
  return {
    method: entry.method.toUpperCase(),
    path: query ? `${path}?${query}` : path,
    headers: Object.fromEntries(Object.entries(headers).filter(([, value]) => value !== undefined)),
    body,
  };
}
