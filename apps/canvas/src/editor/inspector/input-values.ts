import type { JsonSchema } from '@millrace/flow';
import { asList, entriesOf, type Fields, textOf, type Value } from '@millrace/values';
import { fits } from '../../schema-form/schema.ts';
import { textAt, valueAt } from '../document/paths.ts';
import { needsValue } from '../run/run-choice.ts';

function typedSchemaOf(declaration: Value): JsonSchema | undefined {
  const type = textAt(declaration, ['type']) ?? 'string';
  const choices = asList(valueAt(declaration, ['choices']));
  if (choices.length > 0 && choices.every((choice) => typeof choice !== 'object')) {
    const labels = Object.fromEntries(choices.map((choice) => [choice, textOf(choice)]));
    return { enum: [...choices], labels };
  }
  const isPlain =
    type === 'string' || type === 'boolean' || type === 'number' || type === 'integer';
  return isPlain ? { type } : undefined;
}

/** A value of another type is not wrong, as a flow reads text as the declared type. */
function valueSchemaOf(declaration: Value, value: Value | undefined): JsonSchema {
  const typed = typedSchemaOf(declaration);
  const isShown = typed && (value === undefined || fits(typed, value));
  return isShown ? typed : { kind: 'literal', editor: 'json' };
}

/** A form for the inputs that a flow declares. `each` is the schema of every one, if not its type's. */
export function inputValuesSchema(declared: Fields, values: Fields, each?: JsonSchema): JsonSchema {
  const inputs = entriesOf(declared);
  const properties = inputs.map(([name, declaration]): [string, JsonSchema] => {
    const usual = textOf(valueAt(declaration, ['default']));
    const schema = {
      ...(each ?? valueSchemaOf(declaration, valueAt(values, [name]))),
      title: name,
      description: textAt(declaration, ['description']),
      placeholder: usual || 'Not given',
    };
    return [name, schema];
  });
  return {
    type: 'object',
    properties: Object.fromEntries(properties),
    required: inputs.filter(([, declaration]) => needsValue(declaration)).map(([name]) => name),
  };
}
