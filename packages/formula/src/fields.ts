import { GeneratedCode, type MaybePromise, recordBuilder, type Value } from '@millrace/values';
import { FormulaError } from './errors.ts';
import { distinctUses, type Evaluator, Expression, type VariableUse } from './expression.ts';
import type { Scope } from './scope.ts';

class FieldsExpression extends Expression {
  readonly uses: readonly VariableUse[];
  readonly readsRecord: boolean;
  #evaluator: Evaluator | undefined;

  constructor(private readonly fields: ReadonlyMap<string, Expression>) {
    super();
    const expressions = [...fields.values()];
    this.uses = distinctUses(expressions.flatMap((expression) => expression.uses));
    this.readsRecord = expressions.some((expression) => expression.readsRecord);
  }

  evaluate(record: Value | undefined, scope: Scope): MaybePromise<Value | undefined> {
    return this.evaluator()(record, scope);
  }

  override evaluator(): Evaluator {
    this.#evaluator ??= generate(this.fields);
    return this.#evaluator;
  }
}

/** A call of its own for each field, rather than a loop, lets the JavaScript engine inline them. */
function generate(fields: ReadonlyMap<string, Expression>): Evaluator {
  const names = [...fields.keys()];
  const evaluators = [...fields.values()].map((expression) => expression.evaluator());
  const build = recordBuilder(names);

  function fail(error: unknown, position: number): never {
    if (!(error instanceof FormulaError)) throw error;
    throw new FormulaError(`Field "${names[position]}": ${error.message}`, error.code);
  }

  async function finishSlowly(
    started: MaybePromise<Value | undefined>[],
    record: Value | undefined,
    scope: Scope,
  ): Promise<Value> {
    const values: (Value | undefined)[] = [];
    for (const [position, evaluate] of evaluators.entries()) {
      try {
        values.push(
          await (position < started.length ? started[position] : evaluate(record, scope)),
        );
      } catch (error) {
        fail(error, position);
      }
    }
    return build(values);
  }

  const code = new GeneratedCode();
  const values = names.map((_name, position) => `value${position}`);
  const steps = evaluators.map(
    (evaluate, position) => `
      position = ${position};
      value${position} = ${code.constant(evaluate)}(record, scope);
      if (value${position} instanceof Promise) break fields;`,
  );
  return code.compile(
    'record, scope',
    `
    let ${['position', ...values]};
    fields: try {
      ${steps.join('')}
      return ${code.constant(build)}([${values}]);
    } catch (error) {
      ${code.constant(fail)}(error, position);
    }
    return ${code.constant(finishSlowly)}([${values}].slice(0, position + 1), record, scope);`,
  );
}

/** A block that is started many times, as for an editor's samples, generates its code once. */
const compiled = new WeakMap<ReadonlyMap<string, Expression>, Expression>();

/** Gives one record with these columns, in this order. */
export function compileFields(fields: ReadonlyMap<string, Expression>): Expression {
  const expression = compiled.get(fields) ?? new FieldsExpression(fields);
  compiled.set(fields, expression);
  return expression;
}
