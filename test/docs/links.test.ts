import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { PAGES, ROOT, textOf } from './manual';

const proseOf = (page) => textOf(page).replace(/^```.*?^```/gms, '');

/** As GitHub makes them. */
const anchorsOf = (page) =>
  [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, '')
      .replaceAll(' ', '-'),
  );

const linksOf = (page) =>
  [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].map(([link, path, anchor]) => ({
    link: `${page}: ${link}`,
    target: path ? posix.join(posix.dirname(page), path) : page,
    anchor,
  }));

const LINKS = PAGES.flatMap(linksOf);

test('every link leads to a file, and to a heading in it', () => {
  const broken = LINKS.filter(
    ({ target, anchor }) =>
      !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor)),
  );
  expect(broken.map(({ link }) => link)).toEqual([]);
});

test('a link leads to every page', () => {
  expect(PAGES.filter((page) => !LINKS.some(({ target }) => target === page))).toEqual([]);
});

test('every page that the code names exists', () => {
  const files = ['bench', 'deploy', 'docs/examples', 'scripts', 'src'].flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true })
      .filter((name) => /\.(tsx?|mjs|yaml)$/.test(name) && !/node_modules|generated/.test(name))
      .map((name) => join(ROOT, folder, name)),
  );
  const named = files.flatMap((file) => readFileSync(file, 'utf8').match(/docs\/[\w/-]+\.md/g) ?? []);
  expect(named.length).toBeGreaterThan(0);
  expect(named.filter((page) => !existsSync(join(ROOT, page)))).toEqual([]);
});
