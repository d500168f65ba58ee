import { unavailable } from '../../contract/problems';

/** Work that outlives the request that began it: one run at a time for each key, and none once the server stops. */
export class Background {
  private readonly runs = new Map<string, { running: Promise<void>; next?: Promise<void> }>();
  private stopping = false;

  constructor(
    private readonly work: (key: string) => Promise<void>,
    private readonly report: (error: unknown) => void,
  ) {}

  /** Resolves after a run that began no earlier than this call. All who ask during one run share the next. */
  run(key: string): Promise<void> {
    const current = this.runs.get(key);
    if (current) return (current.next ??= current.running.catch(() => {}).then(() => this.run(key)));
    const running = this.work(key).finally(() => this.runs.delete(key));
    this.runs.set(key, { running });
    return running;
  }

  /** Starts a run, and logs its failure instead of throwing it. */
  kick(key: string): void {
    if (!this.stopping) this.run(key).catch((error: unknown) => this.stopping || this.report(error));
  }

  isRunning(key: string): boolean {
    return this.runs.has(key);
  }

  /** For the work to call between its steps. */
  throwIfStopping(): void {
    if (this.stopping)
      throw unavailable('The server is stopping. What you asked for is stored, and will be finished.');
  }

  stop(): void {
    this.stopping = true;
  }

  async settle(): Promise<void> {
    while (this.runs.size > 0)
      await Promise.allSettled([...this.runs.values()].map(({ running, next }) => next ?? running));
  }
}
