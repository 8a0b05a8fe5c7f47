import { asList, entriesOf, type Fields, isFields, type Value } from '@millrace/values';
import { fieldsAt, valueAt } from './paths.ts';

/** An order wire has `after` as both its port and its input. */
export interface Wire {
  from: string;
  port: string;
  to: string;
  input: string;
}

export function wiresInto(to: string, block: Value | undefined): Wire[] {
  const from = valueAt(block, ['from']);
  const byInput: [string, Value | undefined][] = isFields(from) ? entriesOf(from) : [['in', from]];
  const records = byInput.flatMap(([input, addresses]) =>
    textsIn(addresses).map((address) => {
      const [name = '', ...port] = address.split('.');
      return { from: name, port: port.join('.') || 'out', to, input };
    }),
  );
  const order = textsIn(valueAt(block, ['after'])).map((name) => ({
    from: name,
    port: 'after',
    to,
    input: 'after',
  }));
  return [...records, ...order];
}

export function wiresOf(document: Fields): Wire[] {
  return entriesOf(fieldsAt(document, ['blocks'])).flatMap(([id, block]) => wiresInto(id, block));
}

function textsIn(value: Value | undefined): string[] {
  return asList(value).filter((item) => typeof item === 'string');
}
