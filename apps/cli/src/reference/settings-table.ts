import { type JsonSchema, writtenSchemaOf } from '@millrace/flow';
import type { z } from '@millrace/kit';

const KIND_NAMES: Readonly<Record<string, string>> = {
  formula: 'formula',
  template: 'template',
  valueTemplate: 'JSON with templates',
  fieldPath: 'field path',
  literal: 'JSON',
  string: 'text',
  integer: 'whole number',
  boolean: 'true or false',
};

export function markdownTable(header: string[], rows: string[][]): string {
  const line = (cells: string[]) =>
    `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return [line(header), line(header.map(() => '---')), ...rows.map(line)].join('\n');
}

export function settingsTable(
  settings: z.ZodType,
  { heading, whenEmpty } = { heading: 'Setting', whenEmpty: 'It has no settings.' },
): string {
  // The options of a union often share settings.
  const rows = new Map(rowsOf(writtenSchemaOf(settings), '').map((row) => [row.join(), row]));
  if (rows.size === 0) return whenEmpty;
  return markdownTable([heading, 'Kind', 'Default', 'Meaning'], [...rows.values()]);
}

function rowsOf(schema: JsonSchema, prefix: string): string[][] {
  const own = Object.entries(schema.properties ?? {}).flatMap(([name, member]) => {
    if (typeof member !== 'object') return [];
    const isRequired = member.default === undefined && schema.required?.includes(name);
    const byDefault = member.default === undefined ? '' : `\`${JSON.stringify(member.default)}\``;
    const row = [
      `\`${prefix}${name}\``,
      kindOf(member),
      isRequired ? 'required' : byDefault,
      member.description ?? '',
    ];
    return [row, ...rowsOf(member, `${prefix}${name}.`)];
  });
  const item = itemOf(schema);
  return [
    ...own,
    ...optionsOf(schema).flatMap((option) => rowsOf(option, prefix)),
    ...(item ? rowsOf(item, `${prefix}*.`) : []),
  ];
}

function optionsOf(schema: JsonSchema): JsonSchema[] {
  return schema.anyOf ?? schema.oneOf ?? [];
}

function itemOf({ items, additionalProperties }: JsonSchema): JsonSchema | undefined {
  const item = items ?? additionalProperties;
  return typeof item === 'object' && !Array.isArray(item) ? item : undefined;
}

function kindOf(schema: JsonSchema): string {
  if (schema.secret) return 'secret';
  if (typeof schema.kind === 'string') return KIND_NAMES[schema.kind] ?? schema.kind;
  const choices = schema.enum ?? (schema.const === undefined ? undefined : [schema.const]);
  if (choices) return choices.map((choice) => `\`${choice}\``).join(', ');
  if (optionsOf(schema).length > 0)
    return [...new Set(optionsOf(schema).map(kindOf))].join(', or ');

  const item = itemOf(schema);
  if (schema.type === 'array') return item ? `list of ${kindOf(item)}` : 'list';
  if (item && !schema.properties) return `names to ${kindOf(item)}`;
  return [schema.type ?? 'JSON']
    .flat()
    .map((type) => KIND_NAMES[type] ?? type)
    .join(', or ');
}
