import { entriesOf, type Fields, fieldsFrom, isFields, type Value } from '@millrace/kit';

/** Masks the secrets in a text. */
export type Redact = (text: string) => string;

export function redactValue(value: Value, redact: Redact): Value {
  if (typeof value === 'string') return redact(value);
  if (Array.isArray(value)) return value.map((item) => redactValue(item, redact));
  return isFields(value) ? redactFields(value, redact) : value;
}

export function redactFields(fields: Fields, redact: Redact): Fields {
  return fieldsFrom(
    entriesOf(fields).map(([key, member]) => [redact(key), redactValue(member, redact)]),
  );
}
