import type { Value } from '@millrace/values';
import type jsonata from 'jsonata';
import { bindHook } from '../builtins/jsonata.ts';
import { limitedRegExp } from '../regex/search.ts';
import { Budget, LONGEST_LIST } from '../runtime/budget.ts';
import { clean } from '../runtime/clean.ts';
import { partOfVariable } from '../runtime/outside.ts';
import type { Scope } from '../scope.ts';
import type { Analysis } from '../syntax/analysis.ts';
import { parse } from '../syntax/parse.ts';
import { adapt } from './adapt.ts';
import { dataCopier } from './copy.ts';
import { libraryFunctions, STATE, type State, stateOf } from './functions.ts';

/** Nodes under evaluation at once. The library recurses on the heap, which has no limit of its own. */
const DEEPEST_EVALUATION = 100_000;

/** Evaluates a formula with the JSONata library's own evaluator. */
export class LibraryEvaluator {
  readonly #expression: jsonata.Expression;
  /** For each outside variable, the members that are read, or nothing if it is read whole. */
  readonly #reads = new Map<string, string[] | undefined>();
  /** That of the evaluation which took the latest step. */
  #budget = new Budget(0);

  constructor(
    source: string,
    private readonly analysis: Analysis,
  ) {
    const { expression, tree } = parse(source, {
      stack: DEEPEST_EVALUATION,
      sequence: LONGEST_LIST,
      RegexEngine: limitedRegExp(() => this.#budget),
    });
    adapt(tree);
    for (const [name, definition] of libraryFunctions()) expression.assign(name, definition);
    bindHook(expression, (_node, _input, environment) => {
      this.#budget = stateOf(environment).budget;
      this.#budget.spend(1);
    });
    this.#expression = expression;

    const uses = [...analysis.outside.values()];
    for (const name of new Set(uses.map((use) => use.name))) {
      const members = uses.filter((use) => use.name === name).map((use) => use.member);
      this.#reads.set(name, members.every((key) => key !== undefined) ? members : undefined);
    }
  }

  /** Reads the scope before it first waits, so the caller may move the scope on to another record. */
  async evaluate(
    record: Value | undefined,
    scope: Scope,
    budget = new Budget(scope.limits.formulaSeconds),
  ): Promise<Value | undefined> {
    const { nesting } = scope.limits;
    const copy = dataCopier();
    const state: State = { budget, analysis: this.analysis };
    const bindings: [string, unknown][] = [[STATE, state]];
    for (const [name, members] of this.#reads) {
      const value = members ? partOfVariable(scope, name, members) : scope.variable(name);
      if (value !== undefined) bindings.push([name, copy(value)]);
    }
    const result = await this.#expression.evaluate(copy(record), Object.fromEntries(bindings));
    return clean(result, budget, nesting);
  }
}
