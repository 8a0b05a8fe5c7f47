import { isDeepStrictEqual } from 'node:util';
import { type Files, idOf, type Row, rowsIn, rowsOf } from '../harness/rows.ts';
import { modeOfPath, WRITE_MODES, type WriteMode } from '../harness/steps.ts';
import type { Sighting } from './reader.ts';

const ROWS_SHOWN = 3;
const TIME_IN_NAME = /\d{8}T\d{9}Z/;

/** Works out what the outputs must hold, from what the API held at each run. */
export class Judge {
  /** What a run that finished could read. */
  readonly #due = new Set<Row>();
  /** What only killed runs could read. They may or may not have got as far as their intent. */
  readonly #possible = new Set<Row>();

  beginFullRun(): void {
    this.#due.clear();
    this.#possible.clear();
  }

  noteUnfinishedRun(live: readonly Row[]): void {
    for (const row of live) this.#possible.add(row);
  }

  /** Gives what is wrong with the files after a run that finished. */
  judgeFinishedRun(live: readonly Row[], files: Files): string[] {
    const wasAllPossible = live.every((row) => this.#due.has(row) || this.#possible.has(row));
    for (const row of live) this.#due.add(row);
    const commits = commitsIn(files);
    const delivered = commits.flat();
    const wanted = new Set([...this.#due, ...delivered.filter((row) => this.#possible.has(row))]);
    const merged = rowsOf(files, 'merge');
    const replaced = rowsOf(files, 'replace');
    // A run that finds its work done by a killed one replaces the file with no changes.
    const isRightlyEmpty = replaced.length === 0 && wasAllPossible;
    return [
      ...differences('per-run', delivered, [...wanted]),
      ...differences('append', rowsOf(files, 'append'), stateAfter(commits, 'append')),
      ...differences('merge', merged, stateAfter(commits, 'merge')),
      ...listed('merge: not as the API has them', without(live, merged)),
      ...(isRightlyEmpty ? [] : differences('replace', replaced, stateAfter(commits, 'replace'))),
    ];
  }
}

/**
 * Each file that a reader met must be as it was `before`, or as a whole commit left it. Where outputs
 * are spread, a file holds a share of that, and a part may go with one commit and come with the next.
 */
export function judgeSightings(
  sightings: readonly Sighting[],
  before: Files,
  after: Files,
  isSpread = false,
): string[] {
  const commits = commitsIn(after);
  const isWhole = ({ name, text }: Sighting): boolean => {
    const mode = modeOfPath(name);
    const mayComeAndGo = isSpread && (mode === 'replace' || mode === 'append');
    if (text === undefined) return mayComeAndGo || (mode === 'per-run' && !after.has(name));
    if (text === before.get(name) || text === after.get(name)) return true;
    if (mode === undefined || mode === 'per-run') return false;
    const rows = rowsIfWhole(name, text)?.sort();
    if (mode === 'replace' && rows?.length === 0) return true;
    if (!rows) return false;
    return commits.some((_, last) => {
      const state = stateAfter(commits.slice(0, last + 1), mode);
      return isSpread
        ? without(rows, state).length === 0
        : isDeepStrictEqual(rows, state.toSorted());
    });
  };
  return sightings
    .filter((sighting) => !isWhole(sighting))
    .map(({ name, text }) =>
      text === undefined
        ? `A reader found ${name} missing.`
        : `A reader saw ${name} as no commit left it, ${text.length} characters long.`,
    );
}

/** The outputs that have a file which is new or changed. */
export function publishedModes(before: Files, now: Files): WriteMode[] {
  const changed = [...now].filter(([name, text]) => before.get(name) !== text);
  return WRITE_MODES.filter((mode) => changed.some(([name]) => modeOfPath(name) === mode));
}

function rowsIfWhole(name: string, text: string): Row[] | undefined {
  try {
    return rowsIn(name, text);
  } catch {
    return undefined;
  }
}

/** A commit's rows are those of the per-run files that have its time in their names. Oldest first. */
function commitsIn(files: Files): Row[][] {
  const timeOf = (name: string) => TIME_IN_NAME.exec(name)?.[0] ?? name;
  const times = new Set(
    [...files.keys()].filter((name) => modeOfPath(name) === 'per-run').map(timeOf),
  );
  return [...times].sort().map((time) => {
    const ofCommit = [...files].filter(([name]) => timeOf(name) === time);
    return rowsOf(new Map(ofCommit), 'per-run');
  });
}

function stateAfter(commits: readonly Row[][], mode: Exclude<WriteMode, 'per-run'>): Row[] {
  if (mode === 'replace') return commits.at(-1) ?? [];
  if (mode === 'append') return commits.flat();
  return [...new Map(commits.flat().map((row) => [idOf(row), row])).values()];
}

function differences(mode: WriteMode, found: readonly Row[], wanted: readonly Row[]): string[] {
  const lastPlaces = new Map(found.map((row, place) => [row, place]));
  const repeated = found.filter((row, place) => lastPlaces.get(row) !== place);
  return [
    ...listed(`${mode}: lost`, without(wanted, found)),
    ...listed(`${mode}: repeated`, repeated),
    ...listed(`${mode}: should not be there`, without(found, wanted)),
  ];
}

function without(rows: readonly Row[], others: readonly Row[]): Row[] {
  const excluded = new Set(others);
  return rows.filter((row) => !excluded.has(row));
}

function listed(heading: string, rows: readonly Row[]): string[] {
  if (rows.length === 0) return [];
  const examples = rows.slice(0, ROWS_SHOWN).map((row) => `\n    ${row.slice(0, 60)}…`);
  return [`${heading}: ${rows.length}, such as${examples.join('')}`];
}
