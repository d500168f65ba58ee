import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Schemas } from '../../../sdk/types';
import { Choices, TextField } from '../../ui/fields';
import type { FieldsProps } from '../screen';
import { withSetup } from '../setups';

type Setup = Schemas['TicTacToeSetup'];

const SYMBOLS = ['X', 'O', '★', '♥', '✓'];

export function TicTacToeFields({
  game,
  draft,
  onChange,
  owners,
}: FieldsProps<Schemas['TicTacToeMatchRequest']>): VNode {
  return (
    <>
      <Choices<Schemas['TicTacToeLevel'] | undefined>
        label="Level"
        choices={[
          { value: 'basic', label: 'Basic', note: '3 × 3' },
          { value: 'advanced', label: 'Advanced', note: '4 × 4' },
        ]}
        value={draft.options?.level ?? (game.id === draft.game ? game.options.level : undefined)}
        onChange={(level) => onChange({ ...draft, options: { level } })}
      />
      {owners.map((owner, seat) => (
        <SymbolField
          owner={owner}
          setup={draft.seats?.[seat]?.setup ?? undefined}
          onChange={(setup) => onChange({ ...draft, seats: withSetup(draft.seats, seat, setup) })}
        />
      ))}
    </>
  );
}

/** "Any" leaves the choice to the server, which never gives two seats the same symbol. */
export function SymbolField(props: {
  owner: string;
  /** The other seat's symbol, if it is known. */
  taken?: string;
  setup: Setup | undefined;
  onChange(setup: Setup | undefined): void;
}): VNode {
  const { owner, taken, setup, onChange } = props;
  const [typing, setTyping] = useState(setup?.symbol !== undefined && !SYMBOLS.includes(setup.symbol));
  const free = SYMBOLS.filter((symbol) => symbol !== taken?.toUpperCase());
  const choose = (choice: string): void => {
    setTyping(choice === 'Other');
    onChange(free.includes(choice) ? { symbol: choice } : undefined);
  };
  return (
    <>
      <Choices
        label={`${owner} symbol${taken ? ` (${taken} is taken)` : ''}`}
        choices={['Any', ...free, 'Other'].map((value) => ({ value, label: value }))}
        value={typing ? 'Other' : (setup?.symbol ?? 'Any')}
        onChange={choose}
      />
      {typing && (
        <TextField
          label={`${owner} own symbol`}
          note="One character or emoji."
          required
          maxLength={16}
          value={setup?.symbol ?? ''}
          onChange={(symbol) => onChange({ symbol: symbol.trim() })}
        />
      )}
    </>
  );
}
