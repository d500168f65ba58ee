import { Get, Route } from '@tsoa/runtime';
import type { Problem } from '../../src/contract/types';
import type { ContinueMove, ResignMove, SeatResignedEvent } from '../../src/engine/shapes';
import type { GameCatalog } from '../../src/games';

interface Unreferenced {
  games: GameCatalog;
  continue: ContinueMove;
  resign: ResignMove;
  resigned: SeatResignedEvent;
  problem: Problem;
}

/** Never served. tsoa describes only the types that some route mentions, so this one mentions the rest. */
@Route('catalog')
export class CatalogController {
  @Get()
  catalog(): Unreferenced | undefined {
    return undefined;
  }
}
