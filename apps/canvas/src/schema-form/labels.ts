import type { JsonSchema } from '@millrace/flow';
import { getField, isFields, textOf, type Value } from '@millrace/values';

const ACRONYMS = /\b(?:url|id|api|json|csv|tsv|http|get)\b/g;

/** `baseUrl` is "Base URL". */
export function readable(name: string): string {
  const words = name
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .replace(/[-_]+/g, ' ')
    .toLowerCase()
    .replace(ACRONYMS, (acronym) => acronym.toUpperCase());
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export function labelOf(name: string, schema: JsonSchema): string {
  return schema.title ?? readable(name);
}

/** From the schema's `labels`, which gives words for some of its values. */
export function givenLabelOf({ labels }: JsonSchema, choice: Value): string | undefined {
  return (
    (isFields(labels) && textOf(getField(labels, choice === null ? 'null' : textOf(choice)))) ||
    undefined
  );
}

export function choiceLabelOf(schema: JsonSchema, choice: Value): string {
  const given = givenLabelOf(schema, choice);
  if (given) return given;
  if (typeof choice === 'boolean') return choice ? 'Yes' : 'No';
  if (choice === null) return 'None';
  const text = textOf(choice);
  return /^[a-z]/.test(text) ? readable(text) : text;
}
