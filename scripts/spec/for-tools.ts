import {
  type Operation,
  operationsOf,
  type Parameter,
  type Response,
  type Spec,
} from '../../src/contract/openapi';

// The last step of the template: what code generators and Postman's importer need of every operation.

const NEW_UUID_IN_POSTMAN = '{{$guid}}';

export function forTools(spec: Spec): Spec {
  const paths: Spec['paths'] = {};
  for (const { path, method, operation } of operationsOf(spec)) {
    paths[path] = { ...paths[path], [method]: finished(operation) };
  }
  return { ...spec, paths };
}

function finished(operation: Operation): Operation {
  const responses = Object.entries(operation.responses).map(
    ([status, response]) => [status, withJsonAlone(response)] as const,
  );
  const renderings = Object.keys(responses[0]?.[1]['x-renderings'] ?? {});
  const note =
    renderings.length > 0 ? ` It also answers \`Accept: ${renderings.join('` and `Accept: ')}\`.` : '';
  return {
    ...operation,
    description: `${operation.description ?? ''}${note}`,
    parameters: operation.parameters?.map(withHarmlessValue),
    responses: Object.fromEntries(responses),
  };
}

/** A generator types an answer as the union of all its `content`, though its client only ever asks for JSON. */
function withJsonAlone(response: Response): Response {
  const media = Object.entries(response.content ?? {});
  const json = media.filter(([type]) => /[/+]json$/.test(type));
  const others = media.filter((entry) => !json.includes(entry));
  if (json.length === 0 || others.length === 0) return response;
  return { ...response, content: Object.fromEntries(json), 'x-renderings': Object.fromEntries(others) };
}

/**
 * Postman's importer switches every parameter on, and makes up a value unless it finds one: among the examples or in
 * the `default`, as its settings say. So it is given the real default or else a blank, which counts as left out.
 */
function withHarmlessValue(parameter: Parameter): Parameter {
  if (parameter.required) return parameter;
  const { $ref, ...beside } = parameter.schema;
  // Never blank, so that a loop which has run out of cursors is refused, and does not start again.
  if (beside.default !== undefined)
    return { ...parameter, schema: { ...parameter.schema, examples: [beside.default] } };
  // It overlooks what stands beside a `$ref`.
  const schema = { ...($ref && { allOf: [{ $ref }] }), default: null, ...beside };
  if (parameter.name === 'Idempotency-Key')
    return { ...parameter, schema: { ...schema, examples: [NEW_UUID_IN_POSTMAN] } };
  return { ...parameter, schema, examples: {}, ...(parameter.in === 'query' && { allowEmptyValue: true }) };
}
