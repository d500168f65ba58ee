import { type RulesId, rulesIdOf, rulesKeyOf } from '../../match/record';
import type { Uptime } from '../../store/uptime';
import type { OtherNode } from '../../store/writing/tasks';
import type { GameRegistry } from '../games';

/**
 * Records the times in which no running node has a game, so that its matches get that time back. Nodes come and go
 * with different games during an upgrade, so this is checked at every heartbeat.
 */
export class GameAbsences {
  /** All rules that may have unfinished matches, and when a node last had them. */
  private readonly known = new Map<string, { rules: RulesId; seenAt?: number }>();
  private recorded: string | undefined;

  constructor(
    private readonly uptime: Uptime,
    private readonly registry: GameRegistry,
    unfinished: readonly RulesId[],
  ) {
    for (const rules of unfinished) this.known.set(rulesKeyOf(rules), { rules });
  }

  /** True if a game has come back. */
  async update(at: number, others: readonly OtherNode[]): Promise<boolean> {
    const present = new Map<string, RulesId>();
    for (const node of [...others, { at, rules: this.registry.games.map(rulesIdOf) }]) {
      for (const rules of node.rules) {
        present.set(rulesKeyOf(rules), rules);
        this.known.set(rulesKeyOf(rules), { rules, seenAt: node.at });
      }
    }
    const summary = [...present.keys()].sort().join();
    if (summary === this.recorded) return false;
    this.registry.noteStored([...present.values()].map(({ game }) => game));
    const missing = [...this.known]
      .filter(([key]) => !present.has(key))
      .map(([, { rules, seenAt = at }]) => ({ ...rules, since: seenAt }));
    const anyBack = await this.uptime.recordAbsences(missing, [...present.values()], at);
    this.recorded = summary;
    return anyBack;
  }
}
