import type { VNode } from 'preact';
import { catalog } from '../api/catalog';
import type { GameId } from '../api/types';
import { type Choice, Select } from '../ui/fields';

export function gameChoices(): Choice<GameId>[] {
  return catalog.value.map(({ id, name }) => ({ value: id, label: name }));
}

/** One game, or `undefined` for all. */
export function GameSelect(props: {
  value: GameId | undefined;
  onChange(game: GameId | undefined): void;
}): VNode {
  return (
    <Select label="Game" choices={[{ value: undefined, label: 'All games' }, ...gameChoices()]} {...props} />
  );
}
