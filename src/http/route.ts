import type { Call } from './call';
import type { Controller } from './controller';

/** One controller method. tsoa writes the list of them, from routes.hbs. */
export interface Route {
  method: 'get' | 'post';
  /** In Express's form: `/v1/matches/:id`. */
  path: string;
  status: number | undefined;
  controller: new (call: Call) => Controller;
  action: string;
  /** Where each argument comes from. */
  parameters: { in: 'path' | 'queries' | 'body' | 'header'; name: string }[];
}
