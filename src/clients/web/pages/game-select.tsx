import type { VNode } from 'preact';
import type { GameId } from '../../sdk/types';
import { catalog, gameInfo } from '../api/catalog';
import { type Choice, Select } from '../ui/fields';

/** `chosen` is among them even if the server no longer has it, as its results stay. */
export function gameChoices(chosen: GameId | undefined): Choice<GameId>[] {
  const choices = catalog.value.map(({ id, name }) => ({ value: id, label: name }));
  return chosen && !gameInfo(chosen) ? [...choices, { value: chosen, label: chosen }] : choices;
}

/** One game, or `undefined` for all. */
export function GameSelect(props: {
  value: GameId | undefined;
  onChange(game: GameId | undefined): void;
}): VNode {
  return (
    <Select
      label="Game"
      choices={[{ value: undefined, label: 'All games' }, ...gameChoices(props.value)]}
      {...props}
    />
  );
}
