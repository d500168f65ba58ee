// Information-set Monte Carlo tree search. Where nothing is hidden, sealed or left to chance, it also proves results.
import { at } from '../at';
import type { AnyMove } from '../game';
import { isFinish } from '../places';
import { RESIGN } from '../referee';
import { hashOf, mix, type Model, moverAmong, type Shares } from './model';
import { Average, EVEN, Playouts } from './playouts';

/** How much a move that is little tried is favoured, and the most that chance adds to that. */
const EXPLORATION = 0.6;
const NOISE = 0.01;
/** With more moves than this there is no time to try them all, so the search explores less. */
const FEW_MOVES = 16;
/** A sealed move may be chosen if it was tried this often, as a share of the tries of the best. */
const NEARLY_AS_OFTEN = 0.8;
/** Weighing this many moves in the tree counts as one step. */
const CHOICES_A_STEP = 4;
/** A disguise counts as this many steps, and so does telling a view from the others. */
const VIEW_STEPS = 2;

/** A move that was made earlier in the turn. `move` is `null` if it is sealed from the searching seat. */
export interface EarlierMove {
  seat: number;
  move: AnyMove | null;
}

/** What the search starts from. Nothing in it depends on another seat's sealed move. */
export interface Root {
  seat: number;
  legalMoves: readonly AnyMove[];
  /** A disguise of the state in which the turn began. */
  state: unknown;
  earlier: readonly EarlierMove[];
}

/** A result that the seats can force, and in how many moves. */
interface Proof {
  shares: Shares;
  length: number;
}

/** Where a way down the tree ends: at a result, at a state to play on from, or at nothing that counts. */
type Leaf = Proof | { state: unknown } | null;

/** One seat's move at one point of the tree. */
class Edge extends Average {
  /** How often it could have been chosen. What is hidden may make it legal in only some disguises. */
  offered = 0;
  /** Only the edges of an exact node have these two. */
  next: ExactNode | InformationSet | null = null;
  proof: Proof | null = null;

  constructor(
    seat: number,
    /** As the latest state listed it, so that a move whose hash collides is still a legal one. */
    public move: AnyMove,
    /** The same move, wherever it was made. It stands in for what is not yet known about it here. */
    readonly anywhere: Average,
  ) {
    super(seat);
  }

  get value(): number {
    return this.mean(this.anywhere.mean(EVEN));
  }
}

/** One known state, from which each move leads to one known state. */
class ExactNode {
  constructor(
    readonly state: unknown,
    readonly edges: readonly Edge[],
  ) {}
}

/**
 * A turn, in all the states that the searching seat cannot tell apart. Seats that answer it together each have their
 * own edges here, so none of them chooses by what another has sealed.
 */
class InformationSet {
  readonly edges = new Map<number, Edge>();
  /** By the moves of the turn, and what the searching seat sees after them. */
  readonly children = new Map<number, InformationSet>();
}

export class Tree {
  private readonly playouts: Playouts;
  private readonly top: ExactNode | InformationSet;
  /** The searching seat's moves, in the order of `root.legalMoves`. */
  private readonly choices: readonly Edge[];
  /** Other seats answer this turn too, without seeing the move. */
  private simultaneous: boolean;

  /** `certain` says that `root.state` is the only one that the seat can be in. */
  constructor(
    private readonly model: Model,
    private readonly root: Root,
    private readonly certain: boolean,
  ) {
    const { seat, legalMoves, state, earlier } = root;
    this.playouts = new Playouts(model);
    this.simultaneous = earlier.some(({ move }) => move === null);
    this.top = certain && earlier.length === 0 ? this.nodeAt(state, seat, legalMoves) : new InformationSet();
    this.choices =
      this.top instanceof ExactNode ? this.top.edges : legalMoves.map((move) => this.edgeFor(seat, move));
  }

  /** Searches until the model's steps are spent or the result is proven. It may pause wherever it yields. */
  *search(): Generator<void, AnyMove> {
    const { top } = this;
    const best = yield* top instanceof ExactNode ? this.searchExact(top) : this.searchByHalving(top);
    return best.move;
  }

  private *searchExact(top: ExactNode): Generator<void, Edge> {
    const { model } = this;
    const steps = model.stepsLeft;
    while (model.stepsLeft > 0 && !proofAmong(top.edges)) {
      const made: Average[] = [];
      yield* this.score(this.descend(top, made), made);
    }
    // Among very many moves the best may be barely tried, so it is checked for a loss at the next move.
    let best = bestOf(top.edges);
    while (!best.next && !best.proof && model.stepsLeft > -steps) {
      this.open(best, model.play(top.state, best.seat, best.move).state);
      best = bestOf(top.edges);
      yield;
    }
    return best;
  }

  /**
   * Sequential halving. Each move that is left is tried in the same disguises, so the luck of the deal cancels out, and
   * after each stage the worse half is dropped.
   */
  private *searchByHalving(top: InformationSet): Generator<void, Edge> {
    const { model } = this;
    let left = model.random.shuffle(this.choices);
    while (left.length > 1) {
      const stageEnd = model.stepsLeft * (1 - 1 / Math.ceil(Math.log2(left.length)));
      while (model.stepsLeft > Math.max(0, stageEnd)) {
        const state = this.disguise();
        for (const choice of left) {
          if (this.simultaneous) return yield* this.searchSimultaneous(top);
          if (model.stepsLeft <= 0) break;
          const made: Average[] = [];
          yield* this.score(this.walk(top, state, made, [choice]), made);
        }
      }
      left = left.sort((a, b) => b.mean(EVEN) - a.mean(EVEN)).slice(0, Math.ceil(left.length / 2));
    }
    return at(left, 0);
  }

  /** No move is dropped here, as the best one depends on what the other seats learn to answer. */
  private *searchSimultaneous(top: InformationSet): Generator<void, Edge> {
    const { model, choices } = this;
    while (model.stepsLeft > 0) {
      const made: Average[] = [];
      yield* this.score(this.walk(top, this.disguise(), made, choices), made);
    }
    // A seat that always made the same sealed move could be read, so it mixes those that are nearly as good.
    const most = bestOf(choices).visits;
    return model.random.pick(choices.filter(({ visits }) => visits >= most * NEARLY_AS_OFTEN));
  }

  private disguise(): unknown {
    const { model, root } = this;
    model.stepsLeft -= VIEW_STEPS;
    return this.certain ? root.state : model.game.disguise?.(root.state, root.seat, model.random);
  }

  /** Plays on from a leaf if need be, and counts the outcome for each move that was made on the way. */
  private *score(leaf: Leaf, made: Average[]): Generator<void, void> {
    const shares = leaf && ('shares' in leaf ? leaf.shares : yield* this.playouts.from(leaf.state, made));
    if (shares) for (const average of made) average.add(shares);
    yield;
  }

  /** Follows exact nodes to a state that is new or a result that is proven, and carries proofs back up. */
  private descend(node: ExactNode, made: Average[]): Leaf {
    const edge = this.select(node.edges, made);
    if (edge.proof) return edge.proof;
    if (!(edge.next instanceof ExactNode)) {
      const { state } = this.model.play(node.state, edge.seat, edge.move);
      if (edge.visits === 0) return { state };
      const next = edge.next ?? this.open(edge, state);
      if (edge.proof) return edge.proof;
      if (next instanceof InformationSet) return this.walk(next, state, made);
    }
    if (!(edge.next instanceof ExactNode)) return null;
    const leaf = this.descend(edge.next, made);
    if (leaf && 'shares' in leaf) edge.proof = proofAmong(edge.next.edges);
    return leaf;
  }

  /** Makes the node that an edge of an exact node leads to. `state` is not an ending. */
  private open(edge: Edge, state: unknown): ExactNode | InformationSet {
    const progress = this.model.progress(state);
    const seat = moverAmong(isFinish(progress) ? [] : progress.awaiting);
    edge.next = this.nodeAt(state, seat, this.model.legalMoves(state, seat));
    if (edge.next instanceof ExactNode) edge.proof = proofAmong(edge.next.edges);
    return edge.next;
  }

  /** Tries each move once, which finds those that end the match, and any that is sealed or draws chance. */
  private nodeAt(state: unknown, seat: number, moves: readonly AnyMove[]): ExactNode | InformationSet {
    const { model } = this;
    const { draws } = model.random;
    const edges: Edge[] = [];
    for (const move of moves) {
      const played = model.play(state, seat, move);
      if (played.sealed || model.random.draws !== draws) return new InformationSet();
      const progress = model.progress(played.state);
      const edge = this.edgeFor(seat, move);
      if (isFinish(progress)) edge.proof = { shares: model.sharesAt(progress), length: 0 };
      edges.push(edge);
    }
    return new ExactNode(state, edges);
  }

  /**
   * Follows information sets with one state, and adds the first that is new. From the top it is given the seat's
   * `choices`, and first supposes the turn's earlier moves. It gives `null` if those do not lead to that choice.
   */
  private walk(from: InformationSet, start: unknown, made: Average[], choices?: readonly Edge[]): Leaf {
    const { model, root } = this;
    let [node, state] = [from, start];
    /** By seat, a hash of its moves in this turn. */
    const own: number[] = Array(model.seats).fill(0);
    for (let count = choices ? 0 : Infinity; model.stepsLeft > 0; count++) {
      const earlier = root.earlier[count];
      if (earlier?.move?.type === RESIGN.type) {
        state = model.game.withdraw?.(state, earlier.seat);
        continue;
      }
      const progress = model.progress(state);
      const isChoice = count === root.earlier.length;
      const due = isChoice ? root.seat : earlier?.seat;
      if (due !== undefined && (isFinish(progress) || !progress.awaiting.includes(due))) return null;
      if (isFinish(progress)) return { shares: model.sharesAt(progress), length: 0 };

      const seat = due ?? moverAmong(progress.awaiting);
      const move =
        earlier?.move ??
        this.select(isChoice && choices ? choices : this.edgesAt(node, state, seat, at(own, seat)), made)
          .move;
      const played = earlier?.move ? model.attempt(state, seat, move) : model.play(state, seat, move);
      if (!played || (earlier && !played.sealed)) return null;
      ({ state } = played);
      own[seat] = hashOf(move, at(own, seat));
      if (isChoice && played.sealed) this.simultaneous = true;
      if (played.sealed) continue;

      model.stepsLeft -= VIEW_STEPS;
      const key = hashOf(model.game.view(state, root.seat, false), hashOf(own));
      const child = node.children.get(key);
      if (!child) {
        node.children.set(key, new InformationSet());
        return { state };
      }
      node = child;
      own.fill(0);
    }
    return null;
  }

  private edgesAt(node: InformationSet, state: unknown, seat: number, ownMoves: number): Edge[] {
    return this.model.legalMoves(state, seat).map((move) => {
      const key = hashOf(move, mix(ownMoves, seat));
      let edge = node.edges.get(key);
      if (!edge) node.edges.set(key, (edge = this.edgeFor(seat, move)));
      edge.move = move;
      return edge;
    });
  }

  private edgeFor(seat: number, move: AnyMove): Edge {
    return new Edge(seat, move, this.playouts.averageOf(seat, move));
  }

  /** The edge with the highest upper confidence bound. A little noise keeps seats that move together out of step. */
  private select(edges: readonly Edge[], made: Average[]): Edge {
    const { model } = this;
    const exploration = EXPLORATION * Math.min(1, Math.sqrt(FEW_MOVES / edges.length));
    let best = at(edges, 0);
    let highest = -Infinity;
    for (const edge of edges) {
      const bound = edge.proof
        ? worthOf(edge)
        : edge.value +
          exploration * Math.sqrt(Math.log(++edge.offered + 1) / (edge.visits + 1)) +
          (NOISE * model.random.word()) / 2 ** 32;
      if (bound <= highest) continue;
      best = edge;
      highest = bound;
    }
    model.stepsLeft -= edges.length / CHOICES_A_STEP;
    made.push(best, best.anywhere);
    return best;
  }
}

/** The move that was tried most, unless a proven one is better. */
function bestOf(edges: readonly Edge[]): Edge {
  const proven = bestProven(edges);
  const open = edges.filter(({ proof }) => !proof).sort((a, b) => b.visits - a.visits || b.value - a.value);
  const [first] = open;
  return proven && (!first || isWin(proven) || worthOf(proven) > first.value) ? proven : at(open, 0);
}

function worthOf({ proof, seat }: Edge): number {
  return proof?.shares[seat] ?? 0;
}

/** The move is proven to put its seat in first place, with some other seat behind. */
function isWin(edge: Edge): boolean {
  const worth = worthOf(edge);
  return worth > EVEN && !edge.proof?.shares.some((share) => share > worth);
}

/** Of the proven moves with the best result, the fastest if that is a win, and otherwise the slowest. */
function bestProven(edges: readonly Edge[]): Edge | null {
  let best: Edge | null = null;
  for (const edge of edges) {
    if (!edge.proof) continue;
    const longer = edge.proof.length - (best?.proof?.length ?? 0);
    if (!best || (worthOf(edge) - worthOf(best) || (isWin(edge) ? -longer : longer)) > 0) best = edge;
  }
  return best;
}

/** A node is proven once one of its moves wins, or all of them are proven. */
function proofAmong(edges: readonly Edge[]): Proof | null {
  const best = bestProven(edges);
  if (!best?.proof || !(isWin(best) || edges.every(({ proof }) => proof))) return null;
  return { shares: best.proof.shares, length: best.proof.length + 1 };
}
