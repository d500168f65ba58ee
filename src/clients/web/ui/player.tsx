import type { VNode } from 'preact';
import { isBot } from '../../sdk/state';
import { isLabelled } from '../../sdk/wording';
import { href } from '../router';
import { withBotNames } from '../words';

interface Props {
  /** The player, as the API names them. */
  name: string;
  /** What their seat is called. */
  label?: string | null;
}

/**
 * Who plays. A label is followed by its player, and a bot by a mark that is drawn and not written, so that no name or
 * label can pass for either.
 */
export function PlayerName({ name, label }: Props): VNode {
  const own = !isLabelled(name, label);
  return (
    <span class="player">
      <bdi>{own ? withBotNames(label || name) : label}</bdi>
      {!own && (
        <span class="behind">
          {' '}
          (<bdi>{withBotNames(name)}</bdi>)
        </span>
      )}
      {isBot(name) && <span class="bot-mark" role="img" aria-label="(a bot)" title="A bot" />}
    </span>
  );
}

/** Leads to the profile, which an erased player does not have. With `id`, it finds a player who was renamed since. */
export function PlayerLink({ id, ...props }: Props & { id?: string }): VNode {
  const shown = <PlayerName {...props} />;
  return props.name.startsWith('anonymous:') ? (
    shown
  ) : (
    <a href={href(['players', props.name], { id })}>{shown}</a>
  );
}
