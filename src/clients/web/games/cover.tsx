import type { VNode } from 'preact';
import type { GameId } from '../../sdk/types';
import { BLUE, GOLD, Picture, RED, WHITE } from '../ui/picture';
import { Shield, Swords } from './battle-arena/art';
import { NumberTile } from './pseudo-war/board';
import { SHAPE_ART } from './rock-paper-scissors/art';
import { CardFace } from './uno-express/cards';

const DRAWINGS: Partial<Record<GameId, () => VNode>> = {
  'pseudo-war': () => (
    <>
      <g transform="translate(34 30) rotate(-10)">
        <NumberTile number={17} color={BLUE} />
      </g>
      <g transform="translate(134 14) rotate(9)">
        <NumberTile number={52} color={RED} />
      </g>
    </>
  ),
  'rock-paper-scissors': () => (
    <>
      <g transform="translate(72 8)">{SHAPE_ART.paper()}</g>
      <g transform="translate(6 40) scale(.88)">{SHAPE_ART.rock()}</g>
      <g transform="translate(156 26) rotate(14) scale(.92)">{SHAPE_ART.scissors()}</g>
    </>
  ),
  'uno-express': () => (
    <>
      {(['B7', 'GS', 'Y2', 'R5'] as const).map((card, place) => (
        <g transform={`rotate(${place * 15 - 22.5} 120 230) translate(86 16)`}>
          <CardFace card={card} />
        </g>
      ))}
    </>
  ),
  'battle-arena': () => (
    <>
      <g transform="translate(65 12) scale(1.1)">
        <Swords />
      </g>
      <g transform="translate(10 44) rotate(-10) scale(1.5)">
        <Shield color={RED} emblem={0} />
      </g>
      <g transform="translate(171 34) rotate(10) scale(1.5)">
        <Shield color={BLUE} emblem={1} />
      </g>
    </>
  ),
  'tic-tac-toe': () => (
    <g transform="translate(66 16) rotate(-5 54 54)">
      <rect width="108" height="108" rx="12" fill={WHITE} />
      <path d="M37 8v92M71 8v92M8 37h92M8 71h92" />
      <path
        d="M12 12l16 16m0-16L12 28M46 46l16 16m0-16L46 62M80 80l16 16m0-16L80 96"
        stroke={RED}
        stroke-width="6"
      />
      <g stroke={BLUE} stroke-width="5.5" fill="none">
        <circle cx="88" cy="20" r="9" />
        <circle cx="20" cy="54" r="9" />
      </g>
    </g>
  ),
};

/** This is a map, because a game may be called `constructor`, which every object has. */
const COVERS = new Map(Object.entries(DRAWINGS));

function Die(): VNode {
  return (
    <g transform="rotate(10 120 70)">
      <rect x="78" y="28" width="84" height="84" rx="16" fill={WHITE} />
      {[-22, 0, 22].map((offset) => (
        <circle cx={120 + offset} cy={70 + offset} r="7" fill={GOLD} />
      ))}
    </g>
  );
}

/** A game's picture. A game that has no drawing gets a die. */
export function Cover({ game }: { game: GameId }): VNode {
  const Drawing = COVERS.get(game) ?? Die;
  return (
    <div class="cover" data-game={game}>
      <Picture box="0 0 240 140">
        <Drawing />
      </Picture>
    </div>
  );
}
