// A knockout's bracket. A large one is shown in parts, each of sixteen players over four rounds.
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Pairing, Tournament } from '../../sdk/types';
import { roundName, withdrawnReasonOf, WITHDRAWALS } from '../../sdk/wording';
import { Select } from '../ui/fields';
import { Panel } from '../ui/page';
import { PlayerName } from '../ui/player';
import { ownEntry, type TournamentDetails } from './live';
import { PairingCard } from './rounds';

const DEPTH = 4;
/** The pairings in a part's first round. */
const WIDTH = 2 ** (DEPTH - 1);

/** The round from which a bracket shows what is being played. */
export function currentStart({ round, rounds }: Tournament): number {
  return Math.max(1, Math.min(round, rounds - DEPTH + 1));
}

export function partsFrom({ rounds }: Tournament, start: number): number {
  return Math.max(1, 2 ** (rounds - start) / WIDTH);
}

/** Until another is chosen, it shows the player's own part of the current round. */
export function Bracket({ details }: { details: TournamentDetails }): VNode {
  const { tournament, pairings } = details;
  const [chosen, setChosen] = useState<{ start: number; part?: number }>();
  const start = chosen?.start ?? currentStart(tournament);
  const own = ownEntry(tournament)?.player ?? '';
  const ownNumber = pairings.find(({ round, players }) => round === start && players.includes(own))?.number;
  const ownPart = ownNumber === undefined ? undefined : Math.floor((ownNumber - 1) / WIDTH);
  const part = chosen?.part ?? ownPart ?? 0;
  const parts = partsFrom(tournament, start);
  return (
    <Panel title="Bracket">
      {tournament.rounds > DEPTH && (
        <div class="fields">
          <Select
            label="From"
            choices={Array.from({ length: tournament.rounds - DEPTH + 1 }, (_, past) => ({
              value: past + 1,
              label: roundName(tournament, past + 1),
            }))}
            value={start}
            onChange={(start) => setChosen({ start })}
          />
          {parts > 1 && (
            <Select
              label="Part"
              choices={Array.from({ length: parts }, (_, value) => ({
                value,
                label: `${value + 1} of ${parts}${value === ownPart ? ' (yours)' : ''}`,
              }))}
              value={part}
              onChange={(part) => setChosen({ start, part })}
            />
          )}
        </div>
      )}
      <div class="sideways" role="group" aria-label="The rounds, from left to right" tabIndex={0}>
        <BracketPart details={details} start={start} part={part} />
      </div>
    </Panel>
  );
}

export function BracketPart({
  details,
  start,
  part,
}: {
  details: TournamentDetails;
  start: number;
  part: number;
}): VNode {
  const { tournament, pairings } = details;
  const depth = Math.min(DEPTH, tournament.rounds);
  const at = (round: number, number: number): Pairing | undefined =>
    pairings.find((pairing) => pairing.round === round && pairing.number === number);
  const slot = (round: number, number: number): VNode => {
    const pairing = at(round, number);
    if (pairing) return <PairingCard tournament={tournament} pairing={pairing} />;
    const unreached = tournament.status === 'running' ? 'To be decided' : 'Not played';
    const vacant = round > tournament.round ? unreached : 'Nobody';
    const through = [2 * number - 1, 2 * number].map((feeder) => at(round - 1, feeder)?.winner);
    return (
      <div class="pairing undrawn">
        {through.map((player) => {
          const reason = player && withdrawnReasonOf(tournament, player);
          return (
            <p>
              <span>{player ? <PlayerName name={player} /> : <small>{vacant}</small>}</span>
              {reason && <small>{WITHDRAWALS[reason].word}</small>}
            </p>
          );
        })}
      </div>
    );
  };
  // On a narrow screen the box around the bracket scrolls sideways. It opens at the latest round.
  const bracket = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const box = bracket.current?.parentElement;
    const latest = bracket.current?.children[tournament.round - start];
    if (box && latest)
      box.scrollLeft += latest.getBoundingClientRect().right - box.getBoundingClientRect().right;
  }, [tournament.round, start]);
  return (
    <div ref={bracket} class="bracket" data-depth={depth}>
      {Array.from({ length: depth }, (_, column) => {
        const round = start + column;
        const slots = 2 ** (depth - 1 - column);
        return (
          <div>
            <h3>{roundName(tournament, round)}</h3>
            <ol aria-label={roundName(tournament, round)}>
              {Array.from({ length: slots }, (_, place) => (
                <li>{slot(round, part * slots + place + 1)}</li>
              ))}
            </ol>
          </div>
        );
      })}
    </div>
  );
}
