import type { VNode } from 'preact';
import type { GameSetup, Match, MatchRequest } from '../../sdk/types';
import { gameInfo } from '../api/catalog';
import { BattleArenaFields, TeamField } from './battle-arena/fields';
import { PlainFields, SetupField } from './plain-fields';
import { type FieldsProps, hasScreen } from './screen';
import { SymbolField, TicTacToeFields } from './tic-tac-toe/fields';

const LABELS = new Map([['rounds', 'Number of rounds']]);

/** A game's options and setups. */
export function GameFields({ draft, ...rest }: FieldsProps<MatchRequest>): VNode {
  if (!hasScreen(rest.game.id, rest.game.rulesVersion)) return <PlainFields draft={draft} {...rest} />;
  if (draft.game === 'battle-arena') return <BattleArenaFields draft={draft} {...rest} />;
  if (draft.game === 'tic-tac-toe') return <TicTacToeFields draft={draft} {...rest} />;
  return <PlainFields draft={draft} labels={LABELS} {...rest} />;
}

/** The setup that a joiner may bring. */
export function JoinFields(props: {
  match: Match;
  setup: GameSetup | undefined;
  onChange(setup: GameSetup | undefined): void;
}): VNode | null {
  const { match, setup, onChange } = props;
  const game = gameInfo(match.game);
  if (!game) return null;
  const seat = match.seats.findIndex(({ status }) => status !== 'seated');
  const mine = { game, owner: 'Your', place: 0, seat, onChange };
  if (!hasScreen(match.game, match.rulesVersion)) return <SetupField {...mine} setup={setup} />;
  if (match.game === 'tic-tac-toe') {
    const taken = match.seats.find(({ status, setup }) => status === 'seated' && setup?.symbol)?.setup
      ?.symbol;
    return (
      <SymbolField
        owner="Your"
        taken={taken}
        setup={setup && 'symbol' in setup ? setup : undefined}
        onChange={onChange}
      />
    );
  }
  if (match.game === 'battle-arena' && !match.rated) {
    return <TeamField {...mine} setup={setup && 'heroes' in setup ? { heroes: setup.heroes } : undefined} />;
  }
  return null;
}
