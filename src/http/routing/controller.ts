import type { Page, TableQuery } from '../../contract/types';
import type { Caller } from '../../services/caller';
import type { Streamed } from '../../services/large-answers';
import type { Services } from '../../services/services';
import { CSV, JSON_TYPE, send, TEXT } from '../responses/send';
import type { Call } from './call';

/**
 * A controller lives for one request, whose token, query and body have been checked against the spec.
 *
 * Beside tsoa's own decorators, `@Extension('x-parlor', …)` tells scripts/spec what tsoa cannot say:
 * see `Traits` there.
 */
export abstract class Controller {
  protected readonly services: Services;
  protected readonly caller: Caller;

  constructor(protected readonly call: Call) {
    this.services = call.services;
    this.caller = call;
  }

  /** Answers with the rendering instead, if the request prefers text. */
  protected orText<T>(
    answer: Streamed<T> | Promise<Streamed<T>>,
    render: (answer: T, services: Services, caller: Caller) => string | Promise<string>,
  ): Promise<T> {
    if (this.call.wantsText)
      this.call.render = async (whole: T) => `${await render(whole, this.services, this.caller)}\n`;
    return this.streamed(answer);
  }

  /** Answers with a page, as `orText` does, or with the whole table as a file for a spreadsheet. */
  protected async orCsv<Query extends TableQuery, T extends Page<unknown>>(
    query: Query,
    read: (query: Query) => Promise<T>,
    render: { text: (page: T) => string; csv: (page: T) => string; filename: string },
  ): Promise<T> {
    const { response } = this.call;
    if (!this.wantsCsv(query)) {
      if (this.call.wantsText) this.call.render = async (page: T) => `${render.text(page)}\n`;
      return read(query);
    }
    const page = await read(query.limit || query.cursor ? query : { ...query, limit: Infinity });
    const csv = await this.caller.budget.step(() => render.csv(page));
    response.setHeader('Content-Disposition', `attachment; filename="${render.filename}"`);
    send(response, CSV, csv);
    return page;
  }

  protected wantsCsv({ format }: TableQuery): boolean {
    return format ? format === 'csv' : this.call.request.accepts(JSON_TYPE, TEXT, CSV) === CSV;
  }

  /** tsoa must see the answer's own type. The router sends one with lazy lists as just that. */
  protected async streamed<T>(answer: Streamed<T> | Promise<Streamed<T>>): Promise<T> {
    return (await answer) as T;
  }

  /** 201 with a `Location` for a new match, and 200 for one that was found. */
  protected async located<M extends { id: string }>(
    seating: Promise<{ created: boolean; match: M }>,
  ): Promise<M> {
    const { created, match } = await seating;
    this.call.response.statusCode = created ? 201 : 200;
    return created ? this.createdIn('matches', match) : match;
  }

  /** Gives the answer a `Location`. */
  protected async createdIn<T extends { id: string }>(collection: string, made: T | Promise<T>): Promise<T> {
    const { request, response } = this.call;
    response.setHeader('Location', `${request.baseUrl}/v1/${collection}/${(await made).id}`);
    return made;
  }
}
