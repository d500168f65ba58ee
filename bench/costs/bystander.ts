// A pair who play on while something else is done to the server. They have a thread of their own, so that their
// times are the server's, and not those of the load that we make.
import { once } from 'node:events';
import { parentPort, Worker, workerData } from 'node:worker_threads';
import { latenciesWhile, parlorPair } from '../support/load';

/** The times of the pair's moves for as long as `work` takes. */
export async function bystanderDuring(url: string, work: () => Promise<unknown>): Promise<number[]> {
  const going = new Int32Array(new SharedArrayBuffer(4)).fill(1);
  const start = `require(${JSON.stringify(require.resolve('tsx/cjs'))}); require(${JSON.stringify(__filename)});`;
  const worker = new Worker(start, { eval: true, workerData: { url, going }, execArgv: [] });
  await once(worker, 'message');
  const [[times]] = await Promise.all([
    once(worker, 'message'),
    work().finally(() => Atomics.store(going, 0, 0)),
  ]);
  return times;
}

async function play({ url, going }: { url: string; going: Int32Array }): Promise<void> {
  const pair = await parlorPair(url);
  await pair.play(() => {});
  parentPort?.postMessage('ready');
  parentPort?.postMessage(await latenciesWhile(pair, () => Atomics.load(going, 0) === 1));
  pair.close();
}

if (parentPort) void play(workerData);
