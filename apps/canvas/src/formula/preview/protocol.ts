import type { Span, Trap } from '@millrace/formula';
import type { FormulaKind } from '../kind.ts';

export interface Question {
  kind: FormulaKind;
  source: string;
  /** The sample whose result is wanted. */
  current: number;
}

export interface Request extends Question {
  /** As JSON, since a message cannot carry an exact number. Absent if they are as they last were. */
  samples?: string;
}

export interface Answer {
  /** As JSON, cut short, or `missing`. Absent where there is nothing to try it on. */
  result?: { text: string; isMissing: boolean };
  error?: { message: string; place?: Span; isSyntax?: boolean };
  /** Variables that it reads and that no sample has, so that its result says nothing. */
  unknown?: string;
  counts?: { samples: number; matches: number; failures: number };
  traps: readonly Trap[];
}

/** A worker's first message says that it has loaded. */
export type Reply = Answer | 'ready';
