import { cursorBefore } from '@millrace/engine';
import { type Fields, fieldReader, getField, keysOf, textOf, type Value } from '@millrace/kit';
import { type ChangeField, changeFieldOf, identityOf, keyPathOf, timeOf } from './change-field.ts';
import { asTemplate, ignoreFailure, type Probe, ProbeFailure, without } from './probe.ts';
import { lastStepOf, plain, queryOf, withParameter } from './query.ts';

const MOST_NAMES = 5;
const DAY_SECONDS = 86_400;
const NAMES_SINCE = /^since$|(?:update|modif|change).*(?:since|after|min|from|gte?)$/;

export interface IncrementalProposal {
  incremental: Fields;
  /** Absent if the API heeded none of the names that were tried. */
  parameter: { name: string; value: string } | undefined;
  tried: string[];
}

/** A query parameter that may take a time, after `prefix`. */
interface Filter {
  name: string;
  prefix?: string;
}

export async function proposeIncremental(
  given: Fields,
  probe: Probe,
): Promise<IncrementalProposal> {
  const settings = without(given, ['paging', 'incremental']);
  const records = await probe.records(settings);
  const field = changeFieldOf(records);
  if (!field) {
    throw new ProbeFailure(
      records.length === 0
        ? 'The list is empty, so it does not show which field tells when a record changed.'
        : 'No field that every record has tells when it last changed. If there is one, name it under "Incremental".',
    );
  }

  const key = keyPathOf(records[0]);
  const incremental: Fields = {
    field: field.path,
    ...(key !== undefined && key !== 'id' && { key }),
    ...(field.kind !== 'time' && { type: field.kind }),
  };
  const tried: string[] = [];
  for (const filter of filtersFor(field, settings).slice(0, MOST_NAMES)) {
    const { name, prefix = '' } = filter;
    tried.push(name);
    if (!(await isHeeded(filter, field, { settings, records }, probe))) continue;
    // The request asked for nothing older than this, and a first run should not either.
    const start = getField(queryOf(settings), name);
    if (start !== undefined && timeOf(start, field.kind) !== undefined) incremental.start = start;
    return { incremental, parameter: { name, value: `${prefix}{{ $pointer }}` }, tried };
  }
  return { incremental, parameter: undefined, tried };
}

function filtersFor({ path }: ChangeField, settings: Fields): Filter[] {
  const field = lastStepOf(path);
  const written = keysOf(queryOf(settings));
  const verb = /modif/i.test(field) ? 'modified' : 'updated';
  const camel = [`${verb}Since`, `${verb}After`];
  const snake = [`${verb}_since`, `${verb}_after`];
  const usual = /[A-Z]/.test(field)
    ? [...camel, 'since', ...snake]
    : [...snake, 'since', `${field}_min`, `${field}[gte]`];
  const names = new Set([...written.filter((name) => NAMES_SINCE.test(plain(name))), ...usual]);

  // A `$filter` of the user's own would be lost on a first run, which leaves the parameter out.
  const mayBeOData = settings.records === 'value' && !written.includes('$filter') && path === field;
  const byOData = mayBeOData ? [{ name: '$filter', prefix: `${field} ge ` }] : [];
  return [...byOData, ...[...names].map((name) => ({ name }))];
}

/**
 * It must leave out the older records and keep the newer ones. A filter on another time, such as
 * that of creation, would do the first and lose edits.
 */
async function isHeeded(
  { name, prefix = '' }: Filter,
  field: ChangeField,
  first: { settings: Fields; records: readonly Value[] },
  probe: Probe,
): Promise<boolean> {
  const read = fieldReader(field.path);
  const timeIn = (record: Value) => timeOf(read(record), field.kind) ?? Number.NaN;

  for (const pointer of trialPointers(first.records, field)) {
    const since = timeOf(pointer, field.kind) ?? Number.NaN;
    const settings = withParameter(first.settings, name, asTemplate(prefix + textOf(pointer)));
    const records = await probe.records(settings).catch(ignoreFailure);
    if (!records?.every((record) => timeIn(record) >= since)) return false;
    const kept = new Set(records.map(identityOf));
    const newer = first.records.filter((record) => timeIn(record) > since);
    if (!newer.every((record) => kept.has(identityOf(record)))) return false;
  }
  return true;
}

/** A time with records on both sides of it, or else one after them all and one before. */
function trialPointers(records: readonly Value[], { path, kind }: ChangeField): Value[] {
  const values = records.map((record) => fieldReader(path)(record) ?? null);
  const byTime = new Map(values.map((value) => [timeOf(value, kind) ?? 0, value]));
  const sorted = [...byTime].sort(([a], [b]) => a - b).map(([, value]) => value);
  if (sorted.length > 2) return [sorted[Math.floor(sorted.length / 2)] ?? null];
  return [
    cursorBefore(sorted.at(-1) ?? null, -DAY_SECONDS, kind),
    cursorBefore(sorted[0] ?? null, DAY_SECONDS, kind),
  ];
}
