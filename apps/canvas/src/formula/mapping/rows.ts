import {
  type FieldSteps,
  fieldNamed,
  type SampledField,
  spelledPath,
  splitList,
} from '@millrace/formula';
import { entriesOf, type Fields, fieldsFrom, isFields, textOf, type Value } from '@millrace/values';

export interface Row {
  id: number;
  /** As typed. */
  name: string;
  /** What it is saved under: its name, or a spare one while that is empty or taken. */
  key: string;
  /** A number or `true` stays what it is until it is edited. */
  formula: Value;
  /** The formula came from the name, and follows it for as long as it is being typed. */
  isGuess?: boolean;
}

export type Rows = readonly Row[];

/** Rows that are already there keep their ids, and so their controls. */
export function rowsFrom(fields: Fields, earlier: Rows = []): Rows {
  const firstId = nextId(earlier);
  return entriesOf(fields).map(([key, formula], at) => {
    const id = earlier.find((row) => row.key === key)?.id ?? firstId + at;
    return { id, name: key, key, formula };
  });
}

export function isBlank({ name, formula }: Row): boolean {
  return name === '' && formula === '';
}

export function fieldsOfRows(rows: Rows): Fields {
  return fieldsFrom(rows.filter((row) => !isBlank(row)).map(({ key, formula }) => [key, formula]));
}

function nextId(rows: Rows): number {
  return Math.max(0, ...rows.map(({ id }) => id)) + 1;
}

/** Of two rows with one name, the one that had it first keeps it. */
function withKeys(rows: Rows): Rows {
  const holdsItsName = (row: Row) => row.name !== '' && row.key === row.name;
  const taken = new Set(rows.filter(holdsItsName).map(({ key }) => key));
  const names = new Set(rows.map(({ name }) => name));
  return rows.map((row) => {
    if (holdsItsName(row)) return row;
    let key = row.name;
    const isFree = () => key !== '' && !taken.has(key) && (key === row.name || !names.has(key));
    for (let count = row.name ? 2 : 1; !isFree(); count++) key = `${row.name || 'field'}_${count}`;
    taken.add(key);
    return key === row.key ? row : { ...row, key };
  });
}

export function withRow(rows: Rows, id: number, change: (row: Row) => Row): Rows {
  return withKeys(rows.map((row) => (row.id === id ? change(row) : row)));
}

export function withoutRow(rows: Rows, id: number): Rows {
  return withKeys(rows.filter((row) => row.id !== id));
}

export function withRowMoved(rows: Rows, id: number, place: number): Rows {
  const row = rows.find((each) => each.id === id);
  if (!row || place < 0 || place >= rows.length) return rows;
  return rows.filter((each) => each !== row).toSpliced(place, 0, row);
}

export function withRowsAdded(
  rows: Rows,
  added: readonly Pick<Row, 'name' | 'formula'>[],
  place = rows.length,
): Rows {
  const firstId = nextId(rows);
  const made = added.map((row, at) => ({ ...row, id: firstId + at, key: '' }));
  return withKeys(rows.toSpliced(place, 0, ...made));
}

/** The formula for the incoming field of that name, or none. */
export function guessFor(name: string, fields: readonly SampledField[]): string {
  const field = fieldNamed(name, fields);
  return field ? spelledPath(field.steps) : '';
}

export function renamed(row: Row, name: string, fields: readonly SampledField[]): Row {
  if (row.formula !== '' && !row.isGuess) return { ...row, name, key: '' };
  const formula = guessFor(name, fields);
  return { ...row, name, key: '', formula, isGuess: formula !== '' };
}

/** Fills every empty formula for which a field matches. */
export function withMatches(rows: Rows, fields: readonly SampledField[]): Rows {
  return rows.map((row) =>
    row.formula === '' ? { ...row, formula: guessFor(row.name, fields) } : row,
  );
}

/** A row for each incoming field that has none. An object gives its fields, and a list stays whole. */
export function unmappedFields(rows: Rows, fields: readonly SampledField[]) {
  const names = new Set(rows.map(({ name }) => name));
  const formulas = new Set(rows.map(({ formula }) => textOf(formula).trim()));
  return fields
    .filter(({ isInList }, at) => !isInList && !isOpened(fields, at))
    .map(({ steps }) => ({ name: steps.join('_'), formula: spelledPath(steps) }))
    .filter(({ name, formula }) => !names.has(name) && !formulas.has(formula));
}

/** Whether fields of its own follow it, which hold all that it does. */
function isOpened(fields: readonly SampledField[], at: number): boolean {
  const [field, next] = fields.slice(at, at + 2);
  if (!field || !next || next.steps.length <= field.steps.length) return false;
  return !next.isInList && field.values.some(isFields);
}

export function rowForField(rows: Rows, steps: FieldSteps): Pick<Row, 'name' | 'formula'> {
  const names = steps.filter((step) => typeof step === 'string');
  const short = names.at(-1) ?? '';
  const name = rows.some((row) => row.name === short) ? names.join('_') : short;
  return { name, formula: spelledPath(steps) };
}

/** The names in a header line, with or without rows under it, or in a list of one to a line. */
export function namesIn(pasted: string): string[] {
  const lines = pasted.split(/\r\n?|\n/).filter((line) => line.trim() !== '');
  const [header = ''] = lines;
  const separator = ['\t', ',', ';'].find((each) => splitList(header, each).length > 1);
  return separator ? splitList(header, separator) : lines.flatMap((line) => splitList(line));
}
