import {
  asList,
  DataError,
  defineBlock,
  entriesOf,
  excerpt,
  isFields,
  setting,
  type Value,
  whenReady,
  z,
} from '@millrace/kit';
import { addCollected, collectingSettings } from './collecting.ts';

const settings = z
  .strictObject({
    items: setting
      .formula()
      .optional()
      .describe('A list. Missing or null is an empty one, and any other value is one item.'),
    entries: setting
      .formula()
      .optional()
      .describe('An object. Each of its fields is an item `{ key, value }`.')
      .meta({ advanced: true }),
    count: setting
      .formula()
      .optional()
      .describe('A number of passes. The items are 0, 1, 2 and on.')
      .meta({ advanced: true }),
    chunk: z
      .int()
      .positive()
      .optional()
      .describe('Sends the items in lists of this many.')
      .meta({ advanced: true }),
    ...collectingSettings,
  })
  .transform(({ items, entries, count, ...rest }, context) => {
    const [over, ...others] = [
      items && { formula: items, expand: asList },
      entries && { formula: entries, expand: entriesIn },
      count && { formula: count, expand: numbersBelow },
    ].filter((given) => given !== undefined);
    if (over && others.length === 0) return { ...rest, ...over };
    context.addIssue({ code: 'custom', message: 'Give one of "items", "entries" and "count".' });
    return z.NEVER;
  });

export const loop = defineBlock({
  type: 'loop',
  kind: 'loop',
  title: 'Loop',
  family: 'Logic',
  icon: 'repeat',
  description:
    'Sends each item to `each`. Once the body is done with them all, `out` gives the incoming record.',
  settings,
  example: { items: 'tags' },
  stateless: true,
  traits: ({ collect }) => ({ collect }),
  summary: ({ formula }) => `For each of ${formula.source}`,
  start: ({ formula, expand, chunk, as }) => ({
    items: (record, scope) =>
      whenReady(
        formula.evaluate(record, scope),
        (value): Iterable<Value> => (chunk ? inChunks(expand(value), chunk) : expand(value)),
      ),
    finish: addCollected(as),
  }),
});

function entriesIn(value: Value | undefined): Iterable<Value> {
  if (value === undefined || value === null) return [];
  if (!isFields(value))
    throw new DataError(`"entries" must be an object, but is ${excerpt(value)}.`);
  return entriesOf(value).map(([key, member]) => ({ key, value: member }));
}

function numbersBelow(count: Value | undefined): Iterable<Value> {
  if (typeof count !== 'number' || !Number.isInteger(count) || count < 0) {
    throw new DataError(`"count" must be a whole number from 0 up, but is ${excerpt(count)}.`);
  }
  return (function* () {
    for (let number = 0; number < count; number++) yield number;
  })();
}

function* inChunks(items: Iterable<Value>, size: number): Iterable<Value> {
  let chunk: Value[] = [];
  for (const item of items) {
    if (chunk.push(item) < size) continue;
    yield chunk;
    chunk = [];
  }
  if (chunk.length > 0) yield chunk;
}
