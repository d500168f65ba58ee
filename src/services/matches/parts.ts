import type { Store } from '../../store/store';
import type { Now } from '../caller';
import type { Ids } from '../ids';
import type { PlayerService } from '../players/players';
import type { Shelf } from '../shelf';
import type { Changes } from './changes';
import type { Retries } from './retries';
import type { Views } from './views';

/** What the services that deal with matches are built from. */
export interface Parts {
  store: Store;
  shelf: Shelf;
  players: PlayerService;
  changes: Changes;
  retries: Retries;
  views: Views;
  ids: Ids;
  now: Now;
}
