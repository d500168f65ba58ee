// The page at /docs: a first move in three steps, then every operation of the server's own spec.
import { render, type VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useCell } from '../ui/cell';
import { keep, kept, keys } from './kept';
import { OperationEntry, Route } from './operation';
import { operations, ROOT, spec } from './spec';
import { Fold, Inline, Prose } from './text';
import { Trial } from './trial';

const STEPS = [
  { operationId: 'signUp', text: 'This page keeps your token, and sends it from then on.' },
  { operationId: 'createMatch', text: 'The computer takes the other seat.' },
  { operationId: 'makeMove', text: "Your match's id and a legal move are filled in. Go on to the end." },
];

function FirstMove(): VNode {
  return (
    <section aria-labelledby="first-move">
      <h2 id="first-move">Play a move in three steps</h2>
      <ol class="steps">
        {STEPS.map(({ operationId, text }, index) => {
          const operation = operations.find((one) => one.operationId === operationId);
          return (
            operation && (
              <li>
                <h3>
                  {index + 1}. {operation.summary}
                </h3>
                <Route {...operation} />
                <p>{text}</p>
                <Trial operation={operation} action={operation.summary} />
              </li>
            )
          );
        })}
      </ol>
    </section>
  );
}

function Credentials(): VNode {
  const { token } = useCell(kept);
  const given = useCell(keys);
  const others = Object.entries(spec.components.securitySchemes).filter(([name]) => name !== 'bearer');
  return (
    <section aria-labelledby="authorize">
      <h2 id="authorize">Authorize</h2>
      <div class="field">
        <label for="token">Token</label>
        <input
          id="token"
          autocomplete="off"
          value={token}
          onInput={({ currentTarget }) => keep({ token: currentTarget.value })}
        />
        <small>
          Signing up fills it in, or paste your own. This browser remembers it until you empty the box.
        </small>
      </div>
      <Fold summary="Keys from the operator">
        {others.map(([name, { description }]) => (
          <div class="field">
            <label for={`key-${name}`}>{name}</label>
            <input
              id={`key-${name}`}
              type="password"
              autocomplete="off"
              value={given[name] ?? ''}
              onInput={({ currentTarget }) => keys.set({ ...given, [name]: currentTarget.value })}
            />
            <small>
              <Inline text={description} /> It is forgotten on a reload.
            </small>
          </div>
        ))}
      </Fold>
    </section>
  );
}

function Operations(): VNode {
  const [sought, setSought] = useState('');
  const words = sought.toLowerCase().split(/\s+/);
  const found = operations.filter(({ method, path, operationId, summary, description }) =>
    words.every((word) =>
      [method, path, operationId, summary, description].join(' ').toLowerCase().includes(word),
    ),
  );
  const tags = new Set([...spec.tags.map(({ name }) => name), ...operations.flatMap((one) => one.tags)]);
  return (
    <>
      <div class="field">
        <label for="search">Find an operation</label>
        <input id="search" type="search" onInput={({ currentTarget }) => setSought(currentTarget.value)} />
      </div>
      {found.length === 0 && <p>No operation has those words.</p>}
      {[...tags].map((tag) => {
        const own = found.filter((operation) => operation.tags.includes(tag));
        return (
          own.length > 0 && (
            <section key={tag} aria-label={tag}>
              <h2>{tag}</h2>
              <p class="muted">{spec.tags.find(({ name }) => name === tag)?.description}</p>
              {own.map((operation) => (
                <OperationEntry key={operation.operationId} operation={operation} />
              ))}
            </section>
          )
        );
      })}
    </>
  );
}

function Reference(): VNode {
  const { title, version, description } = spec.info;
  const [lead = '', ...conventions] = description.split('\n\n');
  return (
    <main>
      <header>
        <h1>
          {title} API <small>{version}</small>
        </h1>
        <Prose text={lead} />
        <p>
          <a href="#search">All operations</a> · <a href={`${ROOT}/openapi.json`}>openapi.json</a> ·{' '}
          <a href={`${ROOT}/`}>Play in the browser</a>
        </p>
      </header>
      <FirstMove />
      <Credentials />
      <section aria-labelledby="conventions">
        <h2 id="conventions">Conventions</h2>
        <Prose text={conventions.join('\n\n')} />
      </section>
      <Operations />
    </main>
  );
}

function showLinked(): void {
  const linked = document.getElementById(location.hash.slice(1));
  if (linked instanceof HTMLDetailsElement) linked.open = true;
  linked?.scrollIntoView();
}

render(<Reference />, document.body);
showLinked();
addEventListener('hashchange', showLinked);
