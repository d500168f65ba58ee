import type { FieldError } from '../../engine/shapes';

/** An error, as RFC 9457 has it. A refused request changes nothing. */
export interface Problem {
  type: string;
  title: string;
  status: number;
  /** What went wrong, and what to do instead. */
  detail: string;
  /** Stable, for programs. Each operation lists its own; later releases may add more. */
  code: string;
  /** On a 400: each field at fault. */
  errors?: FieldError[];
  /** On `illegal-move`: the rule that was broken, such as `square-taken`. Later releases may add more. */
  reason?: string;
}

export interface Health {
  status: 'ok';
  /** False while writes fail, as with a full disk or a locked database. Reads still work. */
  writable: boolean;
}
