import { Budget } from '../runtime/budget.ts';
import type { Context, Datum } from '../runtime/datum.ts';
import type { Scope } from '../scope.ts';
import type { Analysis } from '../syntax/analysis.ts';
import type { Node } from '../syntax/tree.ts';

/** One evaluation of one formula. */
export class Evaluation {
  readonly budget: Budget;
  #timestamp: Date | undefined;

  constructor(
    readonly record: Context,
    readonly scope: Scope,
  ) {
    this.budget = new Budget(scope.limits.formulaSeconds);
  }

  /** `$now()` is the same throughout an evaluation. */
  get timestamp(): Date {
    this.#timestamp ??= new Date();
    return this.#timestamp;
  }
}

const NONE: readonly never[] = [];

/** The variables of one block or one call. */
export class Frame {
  #variables: Map<string, Datum> | undefined;

  constructor(
    readonly evaluation: Evaluation,
    private readonly outer?: Frame,
    private readonly parameters: readonly string[] = NONE,
    private readonly args: readonly Datum[] = NONE,
  ) {}

  nested(parameters?: readonly string[], args?: readonly Datum[]): Frame {
    return new Frame(this.evaluation, this, parameters, args);
  }

  bind(name: string, datum: Datum): void {
    this.#variables ??= new Map();
    this.#variables.set(name, datum);
  }

  /** A variable bound to a missing value still hides those further out. */
  read(name: string, otherwise: (frame: Frame) => Datum): Datum {
    const datum = this.#variables?.get(name);
    if (datum !== undefined || this.#variables?.has(name)) return datum;
    for (let at = this.parameters.length - 1; at >= 0; at--) {
      if (this.parameters[at] === name) return this.args[at];
    }
    return this.outer ? this.outer.read(name, otherwise) : otherwise(this);
  }
}

export type Compiled<Result = Datum> = (context: Context, frame: Frame) => Result;

/** What the parts of the compiler use to reach one another. */
export interface Compiler {
  readonly analysis: Analysis;
  /** Throws `HAND_OVER` for a node that only the library can evaluate. */
  compile(node: Node): Compiled;
  /** For a place where only the truth of the result, or its being a position, matters. */
  compileTest(node: Node): Compiled;
  /** For a place where `:=` may stand. */
  compileStatement(node: Node): Compiled;
}
