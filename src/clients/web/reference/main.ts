// The page at /docs: RapiDoc on the server's own spec. What follows adds what RapiDoc lacks for this API.
import 'rapidoc';

/** The parts of an operation that are read or changed here. */
interface Operation {
  parameters?: Parameter[];
  responses: Record<string, { content?: object; 'x-renderings'?: object }>;
}

interface Parameter {
  name: string;
  required?: boolean;
  example?: string;
  examples?: object;
  schema: { default?: unknown; examples?: unknown[] };
}

/** The spec as RapiDoc holds it. It draws an operation from this when the operation is opened. */
interface LoadedSpec {
  tags: { paths: (Operation & { path: string })[] }[];
  securitySchemes: { securitySchemeId: string; finalKeyValue?: string }[];
}

interface LitClass {
  addInitializer(
    initialize: (element: { renderRoot: ShadowRoot; addController(controller: object): void }) => void,
  ): void;
}

const ROOT = new URL('..', import.meta.url);
/** This differs from the web client's key, or signing up here would replace the only token that the browser has. */
const STORAGE_KEY = `parlor.reference:${ROOT.pathname}`;
const MOST_STREAM_CHARACTERS = 500_000;
/** Shows how to name a player, and finds nobody. */
const NOBODY = 'id:PLAYER-ID';
const FIRST_STEPS = `

### Play a move in three steps

1. [Sign up](#sign-up). This page keeps your token, and sends it from then on.
2. [Create a match](#create-match). The computer takes the other seat.
3. [Make a move](#make-move). Your match's id is filled in, and each answer lists the \`legalMoves\`.

Or [play in the browser](${ROOT}).`;

// RapiDoc's fields have no names for a screen reader, and its listings cannot be scrolled by keyboard. Its elements
// are made with Lit, which lets a controller mend that after each drawing.
for (const tag of ['api-request', 'api-response']) {
  // The cast: RapiDoc publishes no types for these elements.
  (customElements.get(tag) as unknown as LitClass).addInitializer((element) =>
    element.addController({
      hostUpdated() {
        for (const field of element.renderRoot.querySelectorAll<HTMLElement>('[data-ptype]'))
          field.setAttribute('aria-label', field.dataset.pname ?? 'Body');
        for (const listing of element.renderRoot.querySelectorAll('pre')) listing.tabIndex = 0;
      },
    }),
  );
}

const viewer = document.createElement('rapi-doc');
const saved = readSaved();
/** The id of the last match or tournament that was made, by the path of its collection: `/v1/matches`. */
const ids = saved.ids ?? {};
let spec: LoadedSpec | undefined;

function readSaved(): { token?: string; ids?: Record<string, string> } {
  try {
    return JSON.parse(localStorage.getItem(STORAGE_KEY) ?? '{}');
  } catch {
    return {};
  }
}

function currentToken(): string | undefined {
  const bearer = spec?.securitySchemes.find(({ securitySchemeId }) => securitySchemeId === 'bearer');
  return bearer?.finalKeyValue?.replace('Bearer ', '') || undefined;
}

/** RapiDoc's own `persist-auth` would store the operator's key too. */
function save(): void {
  saved.token = currentToken();
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify({ token: saved.token, ids }));
  } catch {
    // Where storage is blocked, the token and the ids last as long as the page.
  }
}

function fillIds(): void {
  for (const { path, parameters } of spec?.tags.flatMap(({ paths }) => paths) ?? []) {
    const id = ids[path.split('/{id}')[0] ?? ''];
    const parameter = parameters?.find(({ name }) => name === 'id');
    if (id && parameter) parameter.example = id;
  }
}

viewer.addEventListener('before-render', ({ detail }) => {
  detail.spec.info.description += FIRST_STEPS;
  const paths: Record<string, Record<string, Operation>> = detail.spec.paths;
  for (const [method, { parameters = [], responses }] of Object.values(paths).flatMap(
    Object.entries<Operation>,
  )) {
    // The example's name may be a real player's here, and one click would erase them or replace their token.
    for (const parameter of parameters)
      if (method !== 'get' && parameter.name === 'name' && parameter.example !== 'me')
        parameter.example = NOBODY;
    // RapiDoc sends every example, so optional parameters start blank. Their null defaults are only for Postman.
    for (const parameter of parameters.filter(({ required }) => !required)) {
      parameter.example = parameter.examples = parameter.schema.examples = undefined;
      parameter.schema.default ??= undefined;
    }
    // The spec lists text and CSV under `x-renderings`, and RapiDoc offers only what is under `content`.
    for (const response of Object.values(responses))
      response.content &&= { ...response.content, ...response['x-renderings'] };
  }
});

viewer.addEventListener('spec-loaded', ({ detail }) => {
  spec = detail;
  fillIds();
  if (saved.token) viewer.setApiKey('bearer', saved.token);
});

// RapiDoc has no event for a token that is set or removed, but either takes a click.
viewer.addEventListener('click', () => {
  if (spec && currentToken() !== saved.token) save();
});

// With a token and the operator's key both set, RapiDoc would join the two in one header.
viewer.addEventListener('before-try', ({ detail }) => {
  const headers: Headers = detail.request.headers;
  const [first] = headers.get('Authorization')?.split(', ') ?? [];
  if (first) headers.set('Authorization', first);
});

// RapiDoc disables TRY only until the answer has come, so a double click could still send a request twice.
viewer.addEventListener(
  'click',
  (event) => {
    const onTry = event
      .composedPath()
      .some((target) => target instanceof Element && target.part.contains('btn-try'));
    if (onTry && event.detail > 1) event.stopPropagation();
  },
  { capture: true },
);

const plainFetch = window.fetch;
window.fetch = async (request, init) => {
  const changes = request instanceof Request && request.method !== 'GET';
  // RapiDoc cancels a request when its operation is left. A change is made all the same, so its answer must be read.
  const response = await plainFetch(request, changes ? undefined : init);
  if (changes && response.ok) await keepWhatWasMade(response.clone());
  if (!response.body || !response.headers.get('Content-Type')?.startsWith('text/event-stream'))
    return response;
  // RapiDoc waits for the end of every answer, and an event stream has none. So streams go to a panel of our own.
  void showStream(response.body);
  return new Response('The events are shown at the foot of the page, as they come.');
};

async function keepWhatWasMade(response: Response): Promise<void> {
  // A token that the operator issues for another player is not the reader's.
  if (/\/v1\/players(\/me\/token)?$/.test(response.url)) {
    const text = await response.text();
    viewer.setApiKey('bearer', text.startsWith('{') ? JSON.parse(text).token : text.trim());
  }
  const [, collection, id] = /(\/v1\/\w+)\/(\w+)/.exec(response.headers.get('Location') ?? '') ?? [];
  if (collection && id) ids[collection] = id;
  fillIds();
  save();
}

async function showStream(body: NonNullable<Response['body']>): Promise<void> {
  document.querySelector<HTMLElement>('.stream button')?.click();
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  const panel = Object.assign(document.createElement('section'), {
    className: 'stream',
    ariaLabel: 'Event stream',
  });
  const output = Object.assign(document.createElement('pre'), { tabIndex: 0 });
  const stop = Object.assign(document.createElement('button'), { textContent: 'Stop' });
  stop.onclick = () => {
    panel.remove();
    reader.cancel().catch(() => undefined);
  };
  panel.append(output, stop);
  document.body.append(panel);
  const print = (text: string): void => {
    output.textContent = (output.textContent + text).slice(-MOST_STREAM_CHARACTERS);
    output.scrollTop = output.scrollHeight;
  };
  try {
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) print(chunk.value);
    print('The stream has ended.');
  } catch {
    print('The connection was lost.');
  }
}

// A link may name an operation by its id, `#listResults`, which RapiDoc spells `#list-results`.
history.replaceState(null, '', location.hash.replace(/[A-Z]/g, '-$&').toLowerCase());

for (const [name, value] of Object.entries({
  'spec-url': new URL('openapi.json', ROOT).href,
  'server-url': ROOT.href.replace(/\/$/, ''),
  'allow-server-selection': 'false',
  'render-style': 'focused',
  'nav-item-overflow': 'wrap',
  'sort-endpoints-by': 'none',
  'show-header': 'false',
  'allow-spec-file-download': 'true',
  'show-method-in-nav-bar': 'as-colored-text',
  'color-scheme': 'light',
  theme: '#17604f',
  'schema-expand-level': '2',
}))
  viewer.setAttribute(name, value);
document.body.append(viewer);
