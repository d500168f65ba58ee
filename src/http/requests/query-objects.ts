import { isJsonObject, parseJson } from '../../contract/decoding';
import { excerpt, invalid } from '../../contract/problems';

/**
 * The query with one of its objects put together. That may be written as OpenAPI's `options[rounds]=5`, as a form's
 * `options.rounds=5`, or as the JSON that answers show.
 */
export function withObject(query: object, name: string): object {
  const fields = new Map<string, unknown>();
  const add = (field: string, value: unknown): void => {
    if (fields.has(field)) throw invalid(`${name}.${excerpt(field)}`, 'must be given only once');
    fields.set(field, value);
  };
  const others = Object.entries(query).filter(([key, text]) => {
    if (key === name) {
      if (!isJsonObject(text))
        throw invalid(name, `must be written as ${name}.NAME=VALUE, or as a JSON object`);
      for (const [field, value] of Object.entries(Object(parseJson(text, name)))) add(field, value);
      return false;
    }
    const [, owner, dotted, bracketed] = /^(\w+)(?:\.(.+)|\[(.+)\])$/.exec(key) ?? [];
    if (owner === name) add(dotted ?? bracketed ?? '', text);
    return owner !== name;
  });
  return { ...Object.fromEntries(others), [name]: Object.fromEntries(fields) };
}
