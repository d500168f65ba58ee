import { STATUS_CODES } from 'node:http';
import type { Duplex } from 'node:stream';
import type { ErrorRequestHandler, Request, Response } from 'express';
import type { Logger } from 'pino';
import { invalid, quoted, Refusal } from '../../contract/problems';
import { GameFault } from '../../engine/referee';
import { refusalOf } from '../../services/caller';
import { send, TEXT } from './send';

const PROBLEM = 'application/problem+json';

/** An error without its properties, which may hold a query's parameters, and so a match's secrets. */
export function loggable(error: unknown): string {
  if (!(error instanceof Error)) return typeof error;
  const stack = error.stack ?? error.name;
  return error instanceof GameFault && error.cause ? `${stack}\nCaused by ${loggable(error.cause)}` : stack;
}

export function logGameFault(
  log: Logger,
  fault: GameFault,
  request?: { requestId: string; matchId: unknown },
): void {
  const matchId = fault.matchId ?? request?.matchId;
  log.error(
    { ...request, game: fault.gameId, matchId, function: fault.member, error: loggable(fault) },
    'game fault',
  );
}

export function answerErrors(log: Logger): ErrorRequestHandler {
  return (error: unknown, _request, response, _next) => {
    const { requestId, call } = response.locals;
    const expected = refusalOf(error) ?? fromExpress(error);
    if (error instanceof GameFault) logGameFault(log, error, { requestId, matchId: call?.matchId });
    else if (!expected) log.error({ requestId, error: loggable(error) }, 'bug');
    // Half an answer has gone out. Breaking the connection keeps it from passing for a whole one.
    if (response.headersSent) return void response.destroy();

    const blame =
      error instanceof GameFault ? `The game ${error.gameId} failed, and nothing was changed. ` : '';
    const refusal =
      expected ??
      new Refusal('internal-error', `${blame}Please report this, with the request id ${requestId}.`);
    const problem = refusal.toProblem();
    const { retryAfter } = refusal.particulars;
    response.statusCode = problem.status;
    if (retryAfter !== undefined) response.setHeader('Retry-After', retryAfter);
    if (problem.status === 401) response.setHeader('WWW-Authenticate', 'Bearer');
    const codes = [problem.code, problem.reason].filter(Boolean).join(', ');
    if (call?.wantsText) send(response, TEXT, `${problem.detail} (${codes})\n`);
    else send(response, PROBLEM, JSON.stringify(problem));
  };
}

/** The router refuses a path that it cannot decode. */
function fromExpress(error: unknown): Refusal | null {
  return error instanceof URIError ? invalid('path', 'must be percent-encoded UTF-8') : null;
}

/** For what Node refuses before Express sees it. */
export function answerBrokenRequest(error: NodeJS.ErrnoException, socket: Duplex): void {
  if (!socket.writable || !error.code?.startsWith('HPE_')) return void socket.destroy();
  const refusal =
    error.code === 'HPE_HEADER_OVERFLOW'
      ? new Refusal('too-large', 'The URL and headers may have at most 16 KiB in all. Send less.')
      : invalid(
          'request',
          'must be valid HTTP, with spaces and non-ASCII characters in the URL percent-encoded',
        );
  const problem = refusal.toProblem();
  const body = JSON.stringify(problem);
  const head = [
    `HTTP/1.1 ${problem.status} ${STATUS_CODES[problem.status]}`,
    `Content-Type: ${PROBLEM}`,
    `Content-Length: ${Buffer.byteLength(body)}`,
    'Access-Control-Allow-Origin: *',
    'Connection: close',
  ];
  socket.end(`${head.join('\r\n')}\r\n\r\n${body}`, () => socket.destroy());
}

export function refuseMethod(request: Request, response: Response, allowed: readonly string[]): never {
  response.setHeader('Allow', allowed.join(', '));
  throw new Refusal('method-not-allowed', `This route takes ${allowed.join(', ')}, not ${request.method}.`);
}

export function noSuchRoute(request: Request): Refusal {
  return new Refusal(
    'not-found',
    `There is no route ${quoted(request.baseUrl + request.path)}. /docs lists them all.`,
  );
}
