import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { isOver } from '../../sdk/state';
import type { Pairing } from '../../sdk/types';
import { isPartlyPlayed, pairingState, pairingText, pointsText } from '../../sdk/wording';
import { Dialog } from '../ui/dialog';
import { Panel } from '../ui/page';
import { PlayerName } from '../ui/player';
import { withBotNames } from '../words';
import { ownEntry, type TournamentDetails } from './live';
import { PairingCard } from './rounds';

/** Lists the players in the order of entry, so that no cell moves under the pointer as the standings change. */
export function CrossTable({
  details: { tournament, pairings, standings },
}: {
  details: TournamentDetails;
}): VNode {
  const [opened, setOpened] = useState<Pairing>();
  const players = tournament.entrants.map(({ player }) => player);
  const own = ownEntry(tournament)?.player;
  const met = new Map(players.map((player) => [player, new Map<string | undefined, Pairing>()]));
  for (const pairing of pairings)
    pairing.players.forEach((player, side) => met.get(player)?.set(pairing.players[1 - side], pairing));
  const shown = pairings.find(({ round, number }) => round === opened?.round && number === opened.number);

  const isBlank = ({ decidedBy, points }: Pairing): boolean =>
    !decidedBy && isOver(tournament) && !points.some(Boolean);
  const isStarred = (pairing: Pairing): boolean => !isBlank(pairing) && isPartlyPlayed(tournament, pairing);
  const cell = (player: string, opponent: string): VNode => {
    const pairing = met.get(player)?.get(opponent);
    if (!pairing) return <td class={player === opponent ? 'self' : undefined} />;
    const { players, points, winner, decidedBy } = pairing;
    const live = !decidedBy && tournament.status === 'running';
    const scored = isBlank(pairing) ? '–' : pointsText(points[players.indexOf(player)] ?? 0);
    const outcome = !decidedBy ? 'undecided' : !winner ? 'level' : winner === player ? 'won' : 'lost';
    const told = [scored, decidedBy && outcome, pairingState(tournament, pairing)?.toLowerCase()];
    const starred = isStarred(pairing);
    if (starred) told.push('not all played');
    return (
      <td class={outcome}>
        <button
          aria-label={`${withBotNames(player)} against ${withBotNames(opponent)}: ${told.filter(Boolean).join(', ')}`}
          onClick={() => setOpened(pairing)}
        >
          {scored}
          {live ? '…' : starred && '*'}
        </button>
      </td>
    );
  };
  return (
    <Panel title="Cross-table">
      <div class="sideways" role="group" aria-label="Points against each opponent" tabIndex={0}>
        <table class="cross-table">
          <thead>
            <tr>
              <th scope="col">Player</th>
              {players.map((player, place) => (
                <th scope="col" aria-label={withBotNames(player)} title={withBotNames(player)}>
                  {place + 1}
                </th>
              ))}
              <th scope="col">Points</th>
            </tr>
          </thead>
          <tbody>
            {players.map((player, place) => (
              <tr class={player === own ? 'own' : undefined}>
                <th scope="row">
                  <small>{place + 1}</small> <PlayerName name={player} />
                </th>
                {players.map((opponent) => cell(player, opponent))}
                <td class="points">
                  {pointsText(standings.find((row) => row.player === player)?.points ?? 0)}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <small>
        Each row has that player's points against the others. Choose a score for its matches.
        {pairings.some(isStarred) &&
          ' A star means that not all of them were played, as after a walkover or a no-show.'}
        {pairings.some(isBlank) && ' A dash means that none was finished.'}
      </small>
      {shown && (
        <Dialog title={`Round ${shown.round}`} onClose={() => setOpened(undefined)}>
          <PairingCard tournament={tournament} pairing={shown} />
          <p>{pairingText(tournament, shown, withBotNames)}</p>
        </Dialog>
      )}
    </Panel>
  );
}
