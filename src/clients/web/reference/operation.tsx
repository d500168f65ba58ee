import type { VNode } from 'preact';
import { Shape } from './schema';
import { contentOf, examplesOf, type Operation, type Response, spec } from './spec';
import { Fold, Inline, Listing, Prose } from './text';
import { Trial } from './trial';

export function Route({ method, path }: Operation): VNode {
  return (
    <code class="route">
      <b data-method={method}>{method}</b> {path}
    </code>
  );
}

/** All that the spec says of one operation, and a form to try it. `#makeMove` in the address opens that one. */
export function OperationEntry({ operation }: { operation: Operation }): VNode {
  const { operationId, summary, description, requestBody, responses } = operation;
  const body = requestBody?.content['application/json']?.schema;
  const heading = (
    <>
      <Route {...operation} /> {summary}
    </>
  );
  return (
    <Fold id={operationId} class="operation" summary={heading}>
      <Prose text={description} />
      <p class="muted">
        {accessOf(operation)} Generated clients call it <a href={`#${operationId}`}>{operationId}</a>.
      </p>
      <Trial operation={operation} />
      {body && (
        <>
          <h3>What it takes</h3>
          <Shape schema={body} startsOpen />
        </>
      )}
      <h3>What it answers</h3>
      {Object.entries(responses).map(([status, response]) => (
        <Fold
          summary={
            <>
              <b>{status}</b> <Inline text={response.description} />
            </>
          }
          startsOpen={Number(status) < 300}
        >
          <Answers response={response} />
        </Fold>
      ))}
    </Fold>
  );
}

function accessOf({ security }: Operation): string {
  const schemes = security.flatMap(Object.keys);
  if (schemes.length === 0) return 'Needs no token.';
  const names = schemes.map((scheme) => (scheme === 'bearer' ? 'a token' : `the key “${scheme}”`));
  return `${schemes.length < security.length ? 'May take' : 'Needs'} ${names.join(' or ')}.`;
}

function Answers({ response }: { response: Response }): VNode {
  const content = contentOf(response);
  const examples = examplesOf(content);
  return (
    <>
      {Object.entries(response.headers ?? {}).map(([name, { description }]) => (
        <Shape name={`${name} header`} schema={{ type: 'string', description }} />
      ))}
      {Object.entries(content).map(([type, { schema }]) => {
        // A stream's description names the schema of its items.
        const item = /`(\w+)`/.exec(schema.description ?? '')?.[1];
        return (
          <>
            <Shape name={type} schema={schema} />
            {item && item in spec.components.schemas && <Shape name="each item" schema={{ $ref: item }} />}
          </>
        );
      })}
      {examples.length > 0 && (
        <Fold summary="Examples">
          {examples.map(({ summary, type, text }) => (
            <Fold summary={`${summary} (${type})`} startsOpen={examples.length === 1}>
              <Listing text={text} />
            </Fold>
          ))}
        </Fold>
      )}
    </>
  );
}
