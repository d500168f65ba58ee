import { at } from '../../engine/at';
import type { Illegal, Played, Progress, Terms } from '../../engine/game';
import type { Random } from '../../engine/random';
import { colorAfter, DECK, isNumber, isWild, penaltyOf, playsOf, skips } from './cards';
import { Announcer } from './events';
import { refusalOf } from './refusals';
import { playableCards, seatAfter, type State, topOf } from './state';
import type {
  UnoExpressCard as Card,
  UnoExpressDrawCause as DrawCause,
  UnoExpressMove as Move,
  UnoExpressPlayMove as PlayMove,
  UnoExpressTypes as Types,
} from './types';

const HAND_SIZE = 5;
const MOVE_LIMIT = 2000;

export function start({ labels }: Terms<Types>, random: Random): State {
  const deck = random.shuffle(DECK);
  const dealt = deck.slice(0, HAND_SIZE * labels.length);
  const rest = deck.slice(dealt.length);
  const firstNumber = rest.findIndex(isNumber);
  const top = at(rest, firstNumber);
  return {
    hands: labels.map((_, seat) => dealt.filter((_, index) => index % labels.length === seat)),
    drawPile: rest.toSpliced(firstNumber, 1),
    discards: [top],
    color: colorAfter({ type: 'play', card: top }),
    current: 0,
    drew: false,
    withdrawn: [],
    round: 1,
    moves: 0,
    winner: null,
  };
}

export function legalMoves(state: State, seat: number): Move[] {
  const plays = playsOf(playableCards(state, seat));
  if (state.drew) return [...plays, { type: 'pass' }];
  return plays.length > 0 ? plays : [{ type: 'draw' }];
}

export function play(
  before: State,
  seat: number,
  move: Move,
  { labels }: Terms<Types>,
  random: Random,
): Played<Types, State> | Illegal {
  const refusal = refusalOf(before, seat, move);
  if (refusal) return refusal;

  const announcer = new Announcer(labels);
  const state = apply({ ...before, moves: before.moves + 1 }, move, announcer, random);
  return { state, events: announcer.events };
}

function apply(state: State, move: Move, announcer: Announcer, random: Random): State {
  switch (move.type) {
    case 'play':
      return playCard(state, move, announcer, random);
    case 'draw':
      return { ...draw(state, state.current, 1, 'no-playable-card', announcer, random), drew: true };
    case 'pass':
      announcer.turnPassed(state.current);
      return giveTurn(state, seatAfter(state.current, state.hands.length, state.withdrawn));
  }
}

function playCard(before: State, move: PlayMove, announcer: Announcer, random: Random): State {
  const { card } = move;
  const seat = before.current;
  const held = at(before.hands, seat);
  const hand = held.toSpliced(held.indexOf(card), 1);
  const color = colorAfter(move);
  let state = {
    ...before,
    hands: before.hands.with(seat, hand),
    discards: [...before.discards, card],
    color,
  };

  announcer.cardPlayed(seat, card, color);
  if (hand.length === 0) return { ...state, winner: seat };
  if (hand.length === 1) announcer.uno(seat);

  const next = seatAfter(seat, state.hands.length, state.withdrawn);
  if (!skips(card)) return giveTurn(state, next);
  if (penaltyOf(card) > 0) {
    const cause = isWild(card) ? 'wild-draw-two' : 'draw-one';
    state = draw(state, next, penaltyOf(card), cause, announcer, random);
  }
  announcer.turnSkipped(next);
  return giveTurn(state, seatAfter(next, state.hands.length, state.withdrawn));
}

function draw(
  state: State,
  seat: number,
  due: number,
  cause: DrawCause,
  announcer: Announcer,
  random: Random,
): State {
  let { drawPile, discards } = state;
  // What is left of the old pile is drawn first, so the new pile goes under it.
  if (drawPile.length < due && discards.length > 1) {
    announcer.pileReshuffled(discards.length - 1);
    drawPile = [...drawPile, ...random.shuffle(discards.slice(0, -1))];
    discards = [topOf(state)];
  }
  const cards: Card[] = drawPile.slice(0, due);
  announcer.cardsDrawn(seat, cards, cause);
  const hands = state.hands.with(seat, [...at(state.hands, seat), ...cards]);
  return { ...state, hands, drawPile: drawPile.slice(due), discards };
}

function giveTurn(state: State, seat: number): State {
  return { ...state, current: seat, drew: false, round: state.round + (seat <= state.current ? 1 : 0) };
}

export function withdraw(before: State, seat: number): State {
  const state = {
    ...before,
    hands: before.hands.with(seat, []),
    drawPile: [...before.drawPile, ...at(before.hands, seat)],
    withdrawn: [...before.withdrawn, seat],
    moves: before.moves + 1,
  };
  return seat === state.current
    ? giveTurn(state, seatAfter(seat, state.hands.length, state.withdrawn))
    : state;
}

export function progress({ winner, moves, current, round }: State): Progress {
  return winner !== null || moves >= MOVE_LIMIT ? { winner } : { awaiting: [current], round };
}

export function scores({ hands, winner }: State): number[] {
  return hands.map((_, seat) => (seat === winner ? hands.flat().length : 0));
}
