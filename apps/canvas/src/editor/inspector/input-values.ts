import type { JsonSchema } from '@millrace/flow';
import { asList, entriesOf, type Fields, textOf, type Value } from '@millrace/values';
import { textAt, valueAt } from '../document/paths.ts';
import { needsValue } from '../run/run-choice.ts';

/** Choices are offered as text, which a flow reads as the declared type. */
function valueSchemaOf(declaration: Value): JsonSchema {
  const type = textAt(declaration, ['type']) ?? 'string';
  const choices = asList(valueAt(declaration, ['choices'])).map(textOf);
  if (choices.length > 0) {
    return { enum: choices, labels: Object.fromEntries(choices.map((each) => [each, each])) };
  }
  if (type === 'string' || type === 'boolean' || type === 'number' || type === 'integer') {
    return { type };
  }
  return { kind: 'literal', editor: type === 'any' ? undefined : 'json' };
}

/** A form for the inputs that a flow declares. `each` is the schema of every one, if not its type's. */
export function inputValuesSchema(declared: Fields, each?: JsonSchema): JsonSchema {
  const inputs = entriesOf(declared);
  const properties = inputs.map(([name, declaration]): [string, JsonSchema] => {
    const usual = textOf(valueAt(declaration, ['default']));
    const schema = {
      ...(each ?? valueSchemaOf(declaration)),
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
