import {
  asList,
  declaredColumns,
  FatalError,
  FieldError,
  type FieldSetter,
  type Fields,
  FormulaError,
  fieldSetter,
  getField,
  isBlank,
  type MaybePromise,
  requireFields,
  type Scope,
  send,
  suggest,
  type Transform,
  textOf,
  type Value,
  whenReady,
} from '@millrace/kit';
import { lackOf } from '../blank.ts';
import type { ComputedField, ComputeSettings } from '../compute.ts';
import { builderFor, byShape } from '../shapes.ts';

/** Gives the record with one more field computed. */
type Step = (record: Fields, scope: Scope) => MaybePromise<Fields>;

export async function startCompute(
  { fields, except }: ComputeSettings,
  runScope: Scope,
): Promise<Transform> {
  const leftAlone = asList(await except?.evaluate(undefined, runScope)).map(textOf);
  const unknown = leftAlone.find((name) => !fields.has(name));
  if (unknown !== undefined) {
    const hint = suggest(unknown, fields.keys());
    throw new FatalError(`"except" names "${unknown}", which is not computed here.${hint}`);
  }
  const steps = [...fields]
    .filter(([name]) => !leftAlone.includes(name))
    .map(([name, field]) => stepFor(name, field));

  return {
    each(incoming, scope) {
      let record: MaybePromise<Fields> = requireFields(incoming);
      for (const step of steps) record = whenReady(record, (ready) => step(ready, scope));
      return whenReady(record, send);
    },
  };
}

function stepFor(name: string, field: ComputedField): Step {
  const { inputs, fallback, allowEmpty, keepExisting } = field;
  const isMissing = allowEmpty ? (value: Value | undefined) => value === undefined : isBlank;
  const evaluate = field.formula.evaluator();
  const set = setterOf(name);

  function fallBack(record: Fields, scope: Scope, failure: () => FieldError) {
    return whenReady(fallback?.evaluate(record, scope), (value) => {
      if (value === undefined) throw failure();
      return set(record, value);
    });
  }
  const gaveNothing = () => new FieldError(name, undefined, 'got no value from its formula.');

  const compute: Step = (record, scope) => {
    if (keepExisting && !isMissing(getField(record, name))) return record;
    for (const { path, read } of inputs) {
      const input = read(record);
      if (!isMissing(input)) continue;
      const reason = `is needed for "${name}", but ${lackOf(input)}.`;
      return fallBack(record, scope, () => new FieldError(path, undefined, reason));
    }
    return whenReady(evaluate(record, scope), (value) =>
      value === undefined ? fallBack(record, scope, gaveNothing) : set(record, value),
    );
  };

  function fail(error: unknown): never {
    if (!(error instanceof FormulaError)) throw error;
    throw new FieldError(name, undefined, `could not be computed: ${error.message}`);
  }
  return (record, scope) => {
    try {
      const computed = compute(record, scope);
      return computed instanceof Promise ? computed.catch(fail) : computed;
    } catch (error) {
      return fail(error);
    }
  };
}

/** `fieldSetter` is the quickest, except on records with absent columns, as `conform` often gives. */
function setterOf(name: string): FieldSetter {
  const setPlain = fieldSetter(name);
  const setDeclared = byShape<Fields, Value>((incoming) => {
    const columns = incoming.includes(name) ? incoming : [...incoming, name];
    const position = columns.indexOf(name);
    const build = builderFor(columns);
    return (cells, value) => {
      cells[position] = value;
      return build(cells);
    };
  });
  return (record, value) => (declaredColumns(record) ? setDeclared : setPlain)(record, value);
}
