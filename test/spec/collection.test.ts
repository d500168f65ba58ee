import collection from '../../openapi/parlor.postman_collection.json';
import { operations } from '../support/conformance';

test('after its first folder, the Postman collection has every operation once', () => {
  const requests = collection.item.slice(1).flatMap((folder) => folder.item.map(({ request }) => request));
  expect(requests.map(({ method, url }) => `${method} /${url.path.join('/')}`).sort()).toEqual(
    operations
      .map(({ method, path }) => `${method.toUpperCase()} ${path.replace(/\{(\w+)\}/g, ':$1')}`)
      .sort(),
  );
});

test('the Postman collection calls the address at which the server starts by default', () => {
  expect(collection.variable).toContainEqual({ key: 'baseUrl', value: 'http://localhost:3000' });
});
