import type { VNode } from 'preact';
import { squareName } from '../../sdk/wording';
import { type Group, matchCount, percent } from './charts';

/** Fewer matches than this say little about an opening. */
const FEW = 5;

export interface OpeningBoard {
  size: number;
  openings: Group[];
}

/** Tic-tac-toe's squares, each shaded by how often the player who opened there won. */
export function OpeningBoards({ boards }: { boards: OpeningBoard[] }): VNode {
  return (
    <>
      <div class="opening-boards">
        {boards.map(({ size, openings }) => (
          <div class="stack">
            <h3>
              {size} × {size}
            </h3>
            <ol aria-label={`Openings on ${size} × ${size}`} style={{ '--size': size }}>
              {Array.from({ length: size * size }, (_, place) => {
                const name = squareName({ row: Math.floor(place / size), column: place % size });
                return <Square name={name} opening={openings.find(({ key }) => key === name)} />;
              })}
            </ol>
          </div>
        ))}
      </div>
      <p class="shades" aria-hidden>
        <small>0%</small>
        <span />
        <small>100%</small>
      </p>
      <small>
        How often Player 1 won after opening on each square. A dashed square has fewer than {FEW} matches
        behind it.
      </small>
    </>
  );
}

function Square({ name, opening }: { name: string; opening?: Group }): VNode {
  const { matches = 0, winsBySeat: [wins = 0] = [] } = opening ?? {};
  return (
    <li class={matches < FEW ? 'thin' : undefined} style={{ '--rate': matches && wins / matches }}>
      <span>{name}</span>
      {matches > 0 && <b>{percent(wins, matches)}</b>}
      <span>{matches > 0 ? matchCount(matches) : 'Not played'}</span>
    </li>
  );
}

export function OpeningTable({ openings }: { openings: Group[] }): VNode {
  return (
    <table class="openings">
      <thead>
        <tr>
          {['First move', 'Matches', 'Player 1 won', 'Drawn'].map((heading) => (
            <th scope="col">{heading}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {openings.map(({ key, matches, draws, winsBySeat: [wins = 0] }) => (
          <tr>
            <th scope="row">{key ?? 'None'}</th>
            <td>{matches.toLocaleString('en')}</td>
            <td>{percent(wins, matches)}</td>
            <td>{percent(draws, matches)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
