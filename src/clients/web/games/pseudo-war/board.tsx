import type { VNode } from 'preact';
import { counted } from '../../../sdk/wording';
import { labelOf } from '../../match/seats';
import { Scroller } from '../../ui/page';
import { BLUE, GOLD, Picture, RED, WHITE } from '../../ui/picture';
import { NextRound } from '../buttons';
import type { BoardProps } from '../screen';
import { roundsPlayed, Tally, Versus } from '../tally';

export function PseudoWarBoard({ match, view, moves, controls }: BoardProps<'pseudo-war'>): VNode {
  const rounds = moves
    .filter((move) => move.game === 'pseudo-war')
    .flatMap(({ round, events }) =>
      events.filter((event) => event.type === 'round-played').map((event) => ({ round, ...event })),
    );
  const tiles = [RED, BLUE].map((color, seat) => {
    const number = view.lastRound?.numbers[seat];
    return (
      <Picture key={rounds.length} box="0 0 76 100" class="dealt" label={String(number ?? 'No number yet')}>
        <NumberTile number={number} color={color} />
      </Picture>
    );
  });
  return (
    <>
      <Versus match={match} pictures={tiles} winner={view.lastRound?.winner} />
      <NextRound match={match} controls={controls} />
      <Tally match={match} score={view} rounds={match.options.rounds} />
      {rounds.length > 0 && (
        <div class="sheet">
          <Scroller label="Rounds" length={rounds.length}>
            <table class="rounds">
              <thead>
                <tr>
                  {['Round #', labelOf(match, 0), labelOf(match, 1), 'Winner'].map((heading) => (
                    <th scope="col">{heading}</th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {rounds.map(({ round, numbers, winner }) => (
                  <tr key={round}>
                    <td>{round}</td>
                    {numbers.map((number, seat) => (
                      <td>{seat === winner ? <b>{number}</b> : number}</td>
                    ))}
                    <td>{winner === null ? 'Tie' : labelOf(match, winner)}</td>
                  </tr>
                ))}
              </tbody>
            </table>
          </Scroller>
        </div>
      )}
      {match.result && (
        <section class="sheet summary" aria-label="Summary">
          <h3>The game has ended.</h3>
          <p>{counted(roundsPlayed(view), 'round was', 'rounds were')} played.</p>
          <p>{counted(view.ties, 'round was a tie.', 'rounds were ties.')}</p>
          {view.scores.map((score, seat) => (
            <p>
              {labelOf(match, seat)} won {counted(score, 'round')}.
            </p>
          ))}
        </section>
      )}
    </>
  );
}

/** 76 by 100. Face down without a number. */
export function NumberTile({ number, color }: { number: number | undefined; color: string }): VNode {
  return (
    <>
      <rect x="2" y="2" width="72" height="96" rx="10" fill={color} />
      <path d="M38 9l5 6-5 6-5-6zM38 79l5 6-5 6-5-6z" fill={GOLD} stroke="none" />
      <circle cx="38" cy="50" r="25" fill={WHITE} />
      <text x="38" y="60" font-size="28">
        {number ?? '?'}
      </text>
    </>
  );
}
