import type { VNode } from 'preact';
import type { GameMove, Match, MoveRecord, Schemas } from '../../sdk/types';
import { gameInfo } from '../api/catalog';
import type { Controls } from '../match/controls';
import { HintButton, NextRound } from './buttons';
import { useCurtain } from './curtain';
import { keyOf, nameOf, PictureView } from './picture-view';
import { described, MoveButtons } from './plain-board';

interface Props {
  match: Match;
  moves: MoveRecord[];
  picture: Schemas['Picture'];
  controls: Controls;
}

/** Plays a game from its picture. A legal move that no cell makes, such as a pass, gets a button. */
export function PictureBoard({ match, moves, picture, controls }: Props): VNode {
  const curtain = useCurtain(match, moves, 'Show my view');
  if (curtain && !picture.open) return curtain;

  const legalMoves: GameMove[] = match.legalMoves;
  const { hint, sent } = controls;
  const cells = picture.grids.flatMap(({ rows }) => rows.flat()).filter((cell) => cell !== null);
  const clickable = new Set(cells.map(({ move }) => keyOf(move)));
  const others = legalMoves.filter((move) => !clickable.has(keyOf(move)));
  const onlyGoesOn = gameInfo(match.game)?.continues && legalMoves.length === 1;
  const hintedCard = hint && cells.find(({ shape, move }) => shape === 'card' && keyOf(move) === keyOf(hint));
  const play = (clicked: object): void => {
    const move = legalMoves.find((legal) => keyOf(legal) === keyOf(clicked));
    if (move) controls.play(move);
  };
  return (
    <>
      <PictureView picture={picture} seats={match.seats} onMove={play} hint={hint} sent={sent} />
      {onlyGoesOn && <NextRound match={match} controls={controls} />}
      {!onlyGoesOn && others.length > 0 && <MoveButtons moves={others} controls={controls} />}
      {!onlyGoesOn && (
        <HintButton
          match={match}
          controls={controls}
          advice={hintedCard ? nameOf(hintedCard) : hint && described(hint)}
        />
      )}
    </>
  );
}
