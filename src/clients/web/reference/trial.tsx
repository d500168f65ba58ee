import type { VNode } from 'preact';
import { useId, useLayoutEffect, useState } from 'preact/hooks';
import { useCell } from '../ui/cell';
import { kept, keys, MATCHES } from './kept';
import { factsOf } from './schema';
import { curlOf, useSending } from './sending';
import { contentOf, examplesOf, type Operation, type Parameter, resolved } from './spec';
import { Fold, Inline, Listing } from './text';

/** A form that calls an operation. It starts on the first example, and on the id that was kept last. */
export function Trial({ operation, action = 'Send' }: { operation: Operation; action?: string }): VNode {
  const { path, parameters, requestBody, responses } = operation;
  const { ids, legalMoves } = useCell(kept);
  useCell(keys);
  const keptId = ids[path.split('/{id}')[0] ?? ''] ?? '';
  const [values, setValues] = useState(() =>
    Object.fromEntries(parameters.map(({ name, example = '' }) => [name, String(example)])),
  );
  useLayoutEffect(() => setValues((old) => ({ ...old, id: keptId })), [keptId]);

  const takesMove = path.startsWith(MATCHES) && requestBody?.content['text/plain'] !== undefined;
  const offered = [
    ...(takesMove ? legalMoves : [])
      .map((move) => JSON.stringify(move))
      .map((text) => ({ summary: `Legal now: ${text}`, text })),
    ...examplesOf(requestBody?.content).map(({ summary, type, text }) => ({
      summary: type === 'text/plain' ? `${summary}, as text` : summary,
      text,
    })),
  ];
  const first = requestBody && (offered[0]?.text ?? '{}');
  const [body, setBody] = useState(first);
  useLayoutEffect(() => setBody(first), [first, takesMove && JSON.stringify(legalMoves)]);

  const forms = Object.keys(Object.values(responses).map(contentOf)[0] ?? {});
  const [accept, setAccept] = useState('');
  const { answer, send, stop } = useSending(operation);
  const filled = { values, accept, body };
  const fieldOf = (parameter: Parameter): VNode => (
    <ParameterField
      parameter={parameter}
      value={values[parameter.name] ?? ''}
      onInput={(value) => setValues({ ...values, [parameter.name]: value })}
    />
  );
  const optional = parameters.filter(({ required }) => !required);

  return (
    <form
      class="trial"
      aria-label={operation.summary}
      onSubmit={(event) => {
        event.preventDefault();
        send(filled);
      }}
    >
      {parameters.filter(({ required }) => required).map(fieldOf)}
      {optional.length > 0 && (
        <Fold summary={`Optional: ${optional.map(({ name }) => name).join(', ')}`}>
          {optional.map(fieldOf)}
        </Fold>
      )}
      {body !== undefined && <BodyField offered={offered} value={body} onInput={setBody} />}
      <div class="actions">
        <button class="button primary small">{action}</button>
        {forms.length > 1 && (
          <label>
            Answer as{' '}
            <select onInput={({ currentTarget }) => setAccept(currentTarget.value)}>
              {forms.map((type) => (
                <option value={type}>{type}</option>
              ))}
            </select>
          </label>
        )}
        {answer?.open && (
          <button type="button" class="button small" onClick={stop}>
            Stop
          </button>
        )}
      </div>
      <p role="status" class={answer?.ok ? 'succeeded' : 'failed'}>
        {answer?.heading}
      </p>
      {answer?.text && <Listing text={answer.text} />}
      <Fold summary="With curl">
        <Listing text={curlOf(operation, filled)} />
      </Fold>
    </form>
  );
}

interface FieldProps {
  value: string;
  onInput: (value: string) => void;
}

function ParameterField({ parameter, value, onInput }: FieldProps & { parameter: Parameter }): VNode {
  const id = useId();
  const { name, required, schema } = parameter;
  const target = resolved(schema);
  const choices = target.type === 'boolean' ? [true, false] : (target.enum ?? []);
  return (
    <div class="field">
      <label for={id}>{name}</label>
      <input
        id={id}
        list={`${id}-choices`}
        aria-describedby={`${id}-about`}
        autocapitalize="off"
        required={required}
        value={value}
        onInput={({ currentTarget }) => onInput(currentTarget.value)}
      />
      <datalist id={`${id}-choices`}>
        {choices.map((choice) => (
          <option value={String(choice)} />
        ))}
      </datalist>
      <small id={`${id}-about`}>
        <span class="type">{factsOf(schema)}</span>{' '}
        <Inline text={parameter.description ?? target.description} />
      </small>
    </div>
  );
}

function BodyField({
  offered,
  value,
  onInput,
}: FieldProps & { offered: { summary: string; text: string }[] }): VNode {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>Body</label>
      {offered.length > 1 && (
        <select
          key={offered.map(({ text }) => text).join()}
          aria-label="Example"
          onInput={({ currentTarget }) => onInput(currentTarget.value)}
        >
          {offered.map(({ summary, text }) => (
            <option key={summary} value={text}>
              {summary}
            </option>
          ))}
        </select>
      )}
      <textarea
        id={id}
        rows={Math.min(14, value.split('\n').length + 1)}
        spellcheck={false}
        autocapitalize="off"
        value={value}
        onInput={({ currentTarget }) => onInput(currentTarget.value)}
      />
    </div>
  );
}
