import type { VNode } from 'preact';
import type { Match } from '../../sdk/types';
import { labelOf } from '../match/seats';
import { Figures } from '../ui/page';

interface Score {
  scores: number[];
  ties: number;
}

export function roundsPlayed({ scores, ties }: Score): number {
  return scores.reduce((sum, score) => sum + score, ties);
}

export function Tally({ match, score, rounds }: { match: Match; score: Score; rounds: number }): VNode {
  const points = score.scores.map((won, seat): [string, number] => [labelOf(match, seat), won]);
  return (
    <Figures items={[...points, ['Ties', score.ties], ['Played', `${roundsPlayed(score)}/${rounds}`]]} />
  );
}

/** Two pictures with "VS." between them, and the round's result below. */
export function Versus(props: { match: Match; pictures: VNode[]; winner: number | null | undefined }): VNode {
  const { match, pictures, winner } = props;
  const side = (seat: number): VNode => (
    <figure class={winner === seat ? 'won' : ''}>
      {pictures[seat]}
      <figcaption>{labelOf(match, seat)}</figcaption>
    </figure>
  );
  return (
    <div class="versus">
      {side(0)}
      <b>VS.</b>
      {side(1)}
      {winner !== undefined && (
        <p>{winner === null ? 'The round is a tie.' : `${labelOf(match, winner)} wins the round.`}</p>
      )}
    </div>
  );
}
