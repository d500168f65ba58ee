import type { VNode } from 'preact';
import type { GameInfo } from '../../sdk/types';
import { session } from '../api/session';
import { hasScreen } from '../games/screen';
import { Checkbox, type Choice, Choices, Select, TextField } from '../ui/fields';
import { BLUE, GOLD, Picture, RED, WHITE } from '../ui/picture';
import {
  clockField,
  type ClockPlan,
  guestName,
  inviteesOf,
  namedSeats,
  type Opponent,
  type Plan,
  repeatsBot,
  sharesTurns,
} from './plan';

interface PlanProps {
  game: GameInfo;
  plan: Plan;
  edit(changes: Partial<Plan>): void;
}

function icon(body: string, paint: string, lines: string): VNode {
  return (
    <Picture box="0 0 48 48">
      <path d={body} fill={paint} stroke-width="2.5" />
      <path d={lines} fill="none" stroke-width="2.5" />
    </Picture>
  );
}

function opponents(): Choice<Opponent>[] {
  return [
    {
      value: 'computer',
      label: 'Computer',
      note: 'Starts at once',
      picture: icon('M8 15h32v26H8z', GOLD, 'M24 15V6m-4 0h8M18 23v4m12-4v4M18 34h12M3 24v8m42-8v8'),
    },
    {
      value: 'keyboard',
      label: 'Someone here',
      note: 'Share this keyboard',
      picture: icon('M3 13h42v24H3z', WHITE, 'M10 20h2m7 0h2m6 0h2m7 0h2M10 25h2m7 0h2m6 0h2m7 0h2M15 31h18'),
    },
    {
      value: 'friend',
      label: 'A friend',
      note: 'By name, or with a link',
      picture: icon('M4 22L44 7l-9 34-13-9-6 8-1-12z', `${RED}88`, 'M15 28L44 7 22 32'),
    },
    {
      value: 'anyone',
      label: 'Anyone',
      note: 'Meet whoever is waiting',
      picture: icon(
        'M24 5a19 19 0 1 0 .1 0z',
        `${BLUE}55`,
        'M5 24h38M24 5c-12 10-12 28 0 38 12-10 12-28 0-38',
      ),
    },
  ];
}

export function OpponentFields({ game, plan, edit }: PlanProps): VNode {
  const { opponent, labels } = plan;
  const { min, max } = game.seats;
  const counts = Array.from({ length: max - min + 1 }, (_, more) => min + more);
  // In a game that is not known here, it may matter who starts.
  const offersSeats = game.id === 'tic-tac-toe' || !hasScreen(game.id, game.rulesVersion);
  const placeholder = (place: number): string =>
    place === 0
      ? (session.value?.name ?? 'Your name')
      : opponent === 'computer'
        ? 'The computer'
        : guestName(plan, place);
  return (
    <>
      <Choices
        label="Opponent"
        look="tiles"
        choices={opponents().filter(({ value }) => value !== 'anyone' || counts.includes(2))}
        value={opponent}
        onChange={(opponent) => edit({ opponent })}
      />
      {opponent === 'computer' && (
        <Choices<Plan['bot']>
          label={game.continues ? 'Strength (luck decides this game at any strength)' : 'Strength'}
          choices={[
            { value: 'bot:random', label: 'Easy' },
            { value: 'bot:casual', label: 'Medium' },
            { value: 'bot:expert', label: 'Hard' },
          ]}
          value={plan.bot}
          onChange={(bot) => edit({ bot })}
        />
      )}
      {opponent === 'computer' && !game.continues && game.bots.kind !== 'own' && (
        <p class="muted">{game.bots.note.replaceAll('`', '')}</p>
      )}
      {opponent === 'anyone' && (
        <p class="muted">
          You meet the next player who asks for the same options and clock. The match is rated, and a lot
          decides who starts.
          {game.id === 'tic-tac-toe' &&
            ' Two players who insist on the same symbol are not paired, so “Any” is quickest.'}
        </p>
      )}
      {opponent === 'anyone' && (
        <div class="fields">
          <TextField
            label="Nickname"
            note="Optional. It is shown beside your name."
            maxLength={32}
            value={plan.alias}
            onChange={(alias) => edit({ alias })}
          />
        </div>
      )}
      {counts.length === 1 && min > 2 && <p class="muted">This game takes {min} players.</p>}
      {opponent !== 'anyone' && counts.length > 1 && (
        <Choices
          label="Players"
          choices={counts.map((value) => ({ value, label: String(value) }))}
          value={plan.players}
          onChange={(players) => edit({ players, seat: Math.min(plan.seat, players - 1) })}
        />
      )}
      {opponent === 'friend' && (
        <div class="fields">
          {inviteesOf(plan).map(({ name }, place, all) => (
            <TextField
              label={all.length > 1 ? `Name of friend ${place + 1}` : 'Name of your friend'}
              maxLength={64}
              value={name}
              onChange={(name) => edit({ invited: all.with(place, { name }) })}
            />
          ))}
        </div>
      )}
      {opponent === 'friend' && (
        <p class="muted">A name is optional. A seat without one goes to whoever opens the link.</p>
      )}
      {namedSeats(plan) > 0 && (
        <div class="fields">
          {Array.from({ length: namedSeats(plan) }, (_, place) => (
            <TextField
              label={`Name of Player ${place + 1}`}
              maxLength={32}
              placeholder={placeholder(place)}
              value={labels[place] ?? ''}
              onChange={(label) => edit({ labels: Object.assign([...labels], { [place]: label }) })}
            />
          ))}
        </div>
      )}
      {offersSeats && (opponent === 'computer' || opponent === 'friend') && (
        <Choices
          label="You are"
          choices={Array.from({ length: plan.players }, (_, seat) => ({
            value: seat,
            label: `Player ${seat + 1}`,
            note: game.id === 'tic-tac-toe' ? ['first', 'second'][seat] : undefined,
          }))}
          value={plan.seat}
          onChange={(seat) => edit({ seat })}
        />
      )}
    </>
  );
}

export const TURN_LIMITS: Choice<number>[] = [
  { value: 0, label: 'No clock' },
  { value: 10, label: '10 seconds a turn' },
  { value: 30, label: '30 seconds a turn' },
  { value: 60, label: '1 minute a turn' },
  { value: 300, label: '5 minutes a turn' },
  { value: 86_400, label: '1 day a turn' },
];

export function TermsFields({ game, plan, edit }: PlanProps): VNode {
  const { opponent } = plan;
  const clock = plan[clockField(plan)];
  const editClock = (changes: Partial<ClockPlan>): void =>
    edit({ [clockField(plan)]: { ...clock, ...changes } });
  return (
    <>
      <div class="fields roomy">
        <Select
          label="Clock"
          choices={TURN_LIMITS}
          value={clock.seconds}
          onChange={(seconds) => editClock({ seconds })}
        />
        {clock.seconds > 0 && sharesTurns(plan) && (
          <small>
            You both throw in one turn, so it gets twice this time. Running out only warns: nobody loses by
            it.
          </small>
        )}
        {clock.seconds > 0 && !sharesTurns(plan) && (
          <Select<ClockPlan['onTimeout']>
            label="When time runs out"
            choices={[
              { value: 'warn', label: 'Show a warning' },
              { value: 'move', label: 'Play a random move' },
              { value: 'forfeit', label: 'Forfeit the match' },
            ]}
            value={clock.onTimeout}
            onChange={(onTimeout) => editClock({ onTimeout })}
          />
        )}
      </div>
      {clock.seconds > 0 && clock.onTimeout === 'forfeit' && !sharesTurns(plan) && (
        <Checkbox
          checked={clock.noShow === 'forfeit'}
          onChange={(loses) => editClock({ noShow: loses ? 'forfeit' : 'abort' })}
        >
          <b>A no-show loses</b> <small>Otherwise the match is called off if a player never moves.</small>
        </Checkbox>
      )}
      {clockField(plan) === 'tableClock' && (clock.seconds === 0 || clock.onTimeout === 'warn') && (
        <p class="notice">
          If one player walks away, the others cannot finish this match. To avoid that, choose a clock that
          forfeits or plays a random move.
        </p>
      )}
      {repeatsBot(plan) && <p class="muted">This match is not rated, as one bot plays several seats.</p>}
      {(opponent === 'computer' || opponent === 'friend') && !repeatsBot(plan) && (
        <Checkbox checked={plan.practice} onChange={(practice) => edit({ practice })}>
          <b>Practice</b>{' '}
          <small>{game.continues ? 'Not rated.' : 'Not rated, and you can ask for hints.'}</small>
        </Checkbox>
      )}
      {opponent === 'friend' && (
        <Checkbox checked={plan.listed} onChange={(listed) => edit({ listed })}>
          <b>List it in the lobby</b> <small>Then anyone may take a seat.</small>
        </Checkbox>
      )}
    </>
  );
}
