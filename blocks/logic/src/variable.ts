import {
  asList,
  DataError,
  defineBlock,
  ExactNumber,
  entriesOf,
  excerpt,
  IDENTIFIER,
  isFields,
  kindOf,
  send,
  setField,
  setting,
  textOf,
  type Value,
  whenReady,
  z,
} from '@millrace/kit';

const typeSchema = z.enum(['text', 'number', 'list', 'object']);
type VariableType = z.output<typeof typeSchema>;

const TYPES: Record<VariableType, { kind: string; empty: () => Value }> = {
  text: { kind: 'text', empty: () => '' },
  number: { kind: 'a number', empty: () => 0 },
  list: { kind: 'a list', empty: () => [] },
  object: { kind: 'an object', empty: () => ({}) },
};

/** Each changes `current` in place where it can, so that a long list grows in linear time. */
const EDITS = {
  add(current: Value, value: Value): Value {
    if (typeof current === 'number' && typeof value === 'number') {
      const sum = current + value;
      const isRounded = Number.isInteger(sum) ? !Number.isSafeInteger(sum) : !Number.isFinite(sum);
      if (!isRounded) return sum;
    } else if (!(current instanceof ExactNumber || value instanceof ExactNumber)) {
      throw new DataError(
        `Cannot add ${excerpt(value)} to ${kindOf(current)}: both must be numbers.`,
      );
    }
    throw new DataError(`Adding ${excerpt(value)} to ${excerpt(current)} would lose digits.`);
  },
  append(current: Value, value: Value): Value {
    if (typeof current === 'string') return current + textOf(value);
    if (!Array.isArray(current)) throw new DataError(`Cannot append to ${kindOf(current)}.`);
    current.push(value);
    return current;
  },
  merge(current: Value, value: Value): Value {
    if (isFields(current) && isFields(value)) {
      for (const [key, member] of entriesOf(value)) setField(current, key, member);
    } else if (Array.isArray(current) && Array.isArray(value)) {
      for (const item of value) current.push(item);
    } else throw new DataError(`Cannot merge ${kindOf(value)} into ${kindOf(current)}.`);
    return current;
  },
};

export const variable = defineBlock({
  type: 'variable',
  kind: 'transform',
  title: 'Variable',
  family: 'Logic',
  icon: 'variable',
  description:
    'Changes a variable and passes its record on. `$vars.NAME` reads it until the run ends.',
  settings: z
    .strictObject({
      name: z
        .string()
        .regex(IDENTIFIER, 'A name is letters, digits and "_", and does not start with a digit.')
        .describe('The name after `$vars.`.'),
      action: z
        .enum(['set', 'add', 'append', 'merge', 'clear'])
        .default('set')
        .describe(
          '`add` is for numbers; `append` adds one item to a list, or text to text; `merge` adds the fields of an object, or the items of a list. These skip a missing value.',
        ),
      value: setting
        .formula()
        .optional()
        .describe('What to set, add, append or merge.')
        .meta({ shownWhen: { action: ['set', 'add', 'append', 'merge'] } }),
      type: typeSchema
        .optional()
        .describe(
          'What the variable holds. It starts as the empty one, and `clear` goes back to that.',
        ),
    })
    .refine(({ action, value }) => action === 'clear' || value, {
      path: ['value'],
      message: 'It is required, except for "clear".',
    }),
  example: { name: 'total', action: 'add', value: 'amount' },
  // The engine checkpoints variables itself.
  stateless: true,
  traits: ({ name }) => ({ writes: name, columns: 'same' }),
  summary: ({ action, name, value }) =>
    ({
      set: `Set ${name} to ${value?.source}`,
      add: `Add ${value?.source} to ${name}`,
      append: `Append ${value?.source} to ${name}`,
      merge: `Merge ${value?.source} into ${name}`,
      clear: `Clear ${name}`,
    })[action],
  start({ name, action, value: formula, type }, { variables }) {
    if (type && variables.get(name) === undefined) variables.set(name, TYPES[type].empty());

    function apply(value: Value | undefined): void {
      if (action === 'clear') variables.set(name, type && TYPES[type].empty());
      else if (action === 'set') variables.set(name, checked(value, type));
      else if (value !== undefined && (value !== null || action === 'append')) {
        const empty = TYPES[type ?? impliedType(action, value)].empty;
        variables.edit(name, (current) => EDITS[action](current ?? empty(), value));
      }
    }
    return {
      each: (record, scope) =>
        whenReady(formula?.evaluate(record, scope), (value) => {
          apply(value);
          return send(record);
        }),
    };
  },
});

function impliedType(action: keyof typeof EDITS, value: Value): VariableType {
  if (action === 'add') return 'number';
  return action === 'merge' && isFields(value) ? 'object' : 'list';
}

function checked(value: Value | undefined, type: VariableType | undefined): Value | undefined {
  if (type === 'list') return [...asList(value)];
  if (!type || value === undefined || value === null || kindOf(value) === TYPES[type].kind) {
    return value;
  }
  throw new DataError(
    `The variable holds ${TYPES[type].kind}, but the value is ${excerpt(value)}.`,
  );
}
