import type { VNode } from 'preact';
import { gameInfo } from '../api/catalog';
import type { GameSetup, Match, MatchRequest, Of } from '../api/types';
import { NumberField } from '../ui/fields';
import { BattleArenaFields, TeamField } from './battle-arena/fields';
import type { FieldsProps } from './props';
import { SymbolField, TicTacToeFields } from './tic-tac-toe/fields';

/** A game's own options and setups. A game that has no fields here is played with its defaults. */
export function GameFields({ draft, ...rest }: FieldsProps<MatchRequest>): VNode | null {
  switch (draft.game) {
    case 'pseudo-war':
    case 'rock-paper-scissors':
      return <RoundsField draft={draft} {...rest} />;
    case 'battle-arena':
      return <BattleArenaFields draft={draft} {...rest} />;
    case 'tic-tac-toe':
      return <TicTacToeFields draft={draft} {...rest} />;
    default:
      return null;
  }
}

function RoundsField({
  draft,
  onChange,
}: FieldsProps<Of<MatchRequest, 'pseudo-war' | 'rock-paper-scissors'>>): VNode {
  const defaults = gameInfo(draft.game)?.options ?? {};
  const rounds = draft.options?.rounds ?? ('rounds' in defaults ? Number(defaults.rounds) : 1);
  return (
    <div class="fields">
      <NumberField
        label="Number of rounds"
        min={1}
        max={1000}
        value={rounds}
        onChange={(rounds) => onChange({ ...draft, options: { rounds } })}
      />
    </div>
  );
}

/** The setup that a joiner may bring. */
export function JoinFields(props: {
  match: Match;
  setup: GameSetup | undefined;
  onChange(setup: GameSetup | undefined): void;
}): VNode | null {
  const { match, setup, onChange } = props;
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
    return (
      <TeamField
        owner="Your"
        setup={setup && 'heroes' in setup ? { heroes: setup.heroes } : undefined}
        onChange={onChange}
      />
    );
  }
  return null;
}
