import type { Scheduler, StepOptions } from './scheduler';
import type { StorageMeter } from './storage-meter';

/**
 * What one caller may use of the main thread, of memory and of the disk. A request or a background job gets its
 * budget where it begins, and does all of its heavier work through it.
 */
export class Budget {
  constructor(
    /** Who is charged: a player's id, an address, or the name of a job. Other limits count by it too. */
    readonly who: string,
    private readonly scheduler: Scheduler,
    private readonly storage: StorageMeter | null,
  ) {}

  /** Runs a short computation in turn with other callers. */
  step<T>(work: () => T | Promise<T>, options?: StepOptions): Promise<T> {
    return this.scheduler.step(this.who, work, options);
  }

  /** Runs a long computation, which may pause wherever it yields. */
  through<T>(computation: Generator<void, T>, options?: StepOptions): Promise<T> {
    return this.scheduler.through(this.who, computation, options);
  }

  /** Runs a read of the database. */
  read<T>(work: () => Promise<T>): Promise<T> {
    return this.scheduler.read(this.who, work);
  }

  /** Runs something cheap that a caller can cause a thousand times at once. */
  soon(work: () => void): void {
    this.scheduler.soon(this.who, work);
  }

  /** Runs a change that may be large, one at a time. It is not begun for a caller who could not store it. */
  largeChange<T>(change: () => Promise<T>, { searching = false } = {}): Promise<T> {
    const ifRoom = (): Promise<T> => {
      this.storage?.requireRoom(this.who);
      return change();
    };
    return this.scheduler.long(this.who, ifRoom, searching);
  }

  /** Makes a large answer, one at a time. It is never refused, as the request may have had its effect already. */
  largeAnswer<T>(make: () => Promise<T>): Promise<T> {
    return this.scheduler.longWithoutFail(this.who, make);
  }

  /** Slows down a caller who has just passed the storage limit. */
  waitForStorage(): Promise<void> | undefined {
    return this.storage?.wait(this.who);
  }

  /** Counts a write against the storage limit, or refuses it. */
  chargeStorage(bytes: number): void {
    this.storage?.charge(this.who, bytes);
  }
}

export class Budgets {
  constructor(
    private readonly scheduler: Scheduler,
    private readonly storage: StorageMeter,
  ) {}

  of(who: string): Budget {
    return new Budget(who, this.scheduler, this.storage);
  }

  /** For the server's own work. It takes turns like any other, but no storage limit refuses it. */
  ofServer(job: string): Budget {
    return new Budget(job, this.scheduler, null);
  }
}
