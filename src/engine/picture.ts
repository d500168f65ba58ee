import type { AnyMove, Game, Scene } from './game';
import { GameFault } from './referee';
import type { Cell, CellMove, Color, Grid, Picture, Shape } from './shapes';

const COLORS: readonly Color[] = ['red', 'yellow', 'green', 'blue', 'purple', 'black', 'grey', 'white'];
const SHAPES: readonly Shape[] = ['square', 'disc', 'card'];

/** A picture goes with every answer about its match, so its size is bounded. Texts are counted in characters. */
const MOST = { grids: 32, rows: 100, columns: 100, cells: 2500, cellText: 100, heading: 1000 };

/**
 * What the game draws of a scene, or `null` if it has no `picture`. A cell keeps its move only if that is one of
 * `legalMoves`. Throws a `GameFault` at anything that a picture may not hold.
 */
export function pictureOf(game: Game, scene: Scene, legalMoves: readonly AnyMove[]): Picture | null {
  const legal = new Map(legalMoves.map((move) => [spelling(move), { ...move }]));
  return drawnBy(game, scene, (move) => (legal.size > 0 ? legal.get(spelling(move)) : undefined));
}

/** The same, where `offered` says what becomes of each cell's move. */
export function drawnBy(
  game: Game,
  scene: Scene,
  offered: (move: object) => CellMove | undefined,
): Picture | null {
  if (!game.picture) return null;
  // A view may share its parts with the state, which a careless `reverse` or `sort` would then spoil.
  const drawn: unknown = game.picture(JSON.parse(JSON.stringify(scene)));
  try {
    return new Reader(offered).picture(drawn);
  } catch (error) {
    if (error instanceof Malformed) throw new GameFault(game.id, 'picture', error.message);
    throw new GameFault(game.id, 'picture', 'picture must return plain data', error);
  }
}

/** The same for equal moves, whatever the order of their fields. */
function spelling(move: object): string {
  return JSON.stringify(move, (_, part: unknown) =>
    isRecord(part) ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1))) : part,
  );
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

class Malformed extends Error {}

/** Returns a checked copy of the value that is found at `path`. */
type Read<Value> = (value: unknown, path: string) => Value;

/** Copies a picture field by field, so that nothing unchecked is passed on. */
class Reader {
  private cells = 0;

  constructor(private readonly offered: (move: object) => CellMove | undefined) {}

  picture(value: unknown): Picture {
    return record<Picture>(value, 'picture', {
      grids: list(MOST.grids, this.grid),
      caption: optional(text(MOST.heading)),
      open: optional(flag),
    });
  }

  private readonly grid: Read<Grid> = (value, path) =>
    record<Grid>(value, path, {
      title: optional(text(MOST.heading)),
      background: optional(oneOf(COLORS)),
      rows: list(MOST.rows, list(MOST.columns, this.cell)),
    });

  private readonly cell: Read<Cell | null> = (value, path) => {
    if (++this.cells > MOST.cells) throw new Malformed(`picture must have at most ${MOST.cells} cells`);
    return value === null ? null : record<Cell>(value, path, this.cellFields);
  };

  private readonly cellFields: Fields<Cell> = {
    shape: optional(oneOf(SHAPES)),
    color: optional(oneOf(COLORS)),
    background: optional(oneOf(COLORS)),
    text: optional(text(MOST.cellText)),
    caption: optional(text(MOST.cellText)),
    label: optional(text(MOST.cellText)),
    marked: optional(flag),
    move: optional((move, path) => {
      if (isRecord(move) && typeof move.type === 'string') return this.offered(move);
      throw new Malformed(`${path} must be a move, as legalMoves lists them`);
    }),
  };
}

type Fields<Value> = { [Name in keyof Required<Value>]: Read<Value[Name]> };

function record<Value>(value: unknown, path: string, fields: Fields<Value>): Value {
  if (!isRecord(value)) throw new Malformed(`${path} must be an object`);
  const stray = Object.keys(value).find((name) => !Object.hasOwn(fields, name));
  if (stray !== undefined)
    throw new Malformed(`${path} has the field ${stray}, but takes only ${Object.keys(fields).join(', ')}`);
  const copy: Partial<Value> = {};
  for (const name in fields) {
    const field = fields[name](value[name], `${path}.${name}`);
    if (field !== undefined) copy[name] = field;
  }
  return copy as Value; // The reader of a required field throws where it is missing.
}

/** `null` and `false` leave a field out too, so that a game may write `color: mine && 'red'`. */
function optional<Value>(read: Read<Value>): Read<Value | undefined> {
  return (value, path) =>
    value === undefined || value === null || value === false ? undefined : read(value, path);
}

function list<Item>(most: number, read: Read<Item>): Read<Item[]> {
  return (value, path) => {
    if (!Array.isArray(value) || value.length > most)
      throw new Malformed(`${path} must be a list of at most ${most}`);
    return Array.from(value, (item, index) => read(item, `${path}[${index}]`));
  };
}

function text(most: number): Read<string> {
  return (value, path) => {
    if (typeof value === 'string' ? value.length <= most : Number.isFinite(value)) return String(value);
    throw new Malformed(`${path} must be a text of at most ${most} characters`);
  };
}

function oneOf<Choice>(choices: readonly Choice[]): Read<Choice> {
  return (value, path) => {
    const choice = choices.find((one) => one === value);
    if (choice === undefined) throw new Malformed(`${path} must be one of ${choices.join(', ')}`);
    return choice;
  };
}

function flag(value: unknown, path: string): boolean {
  if (value !== true) throw new Malformed(`${path} must be true or false`);
  return value;
}
