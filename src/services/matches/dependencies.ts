import type { Views } from '../../match/views';
import type { Store } from '../../store/store';
import type { Audit, Now } from '../caller';
import type { Scheduler } from '../concurrency/scheduler';
import type { GameRegistry } from '../games';
import type { Ids } from '../ids';
import type { LargeAnswers } from '../large-answers';
import type { PlayerService } from '../players/players';
import type { Idempotency } from './idempotency';
import type { MatchLists } from './lists';
import type { MatchWriter } from './writer';

/** What the services that deal with matches are built from. */
export interface MatchDependencies {
  store: Store;
  registry: GameRegistry;
  players: PlayerService;
  writer: MatchWriter;
  idempotency: Idempotency;
  views: Views;
  scheduler: Scheduler;
  lists: MatchLists;
  answers: LargeAnswers;
  ids: Ids;
  now: Now;
  audit: Audit;
}
