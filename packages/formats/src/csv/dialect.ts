import { FormatError } from '../reader.ts';
import { copyOfRow, type TableRow } from '../table/row.ts';
import { findHeader, type TitleOptions, TOP_ROWS } from '../table/title.ts';
import { type Dialect, RowScanner } from './scanner.ts';

/** Excel takes the delimiter from a first line such as `sep=;`. */
export const DELIMITER_LINE = /^sep=([^"\r\n])(?:\r\n?|\n)/i;

/** In the order that settles a tie: a name holds a comma more often than a tab or a semicolon. */
export const USUAL_DELIMITERS = ['\t', ';', ',', '|'];

/** Under a wrong delimiter a quote may never close, so the wait for whole rows has an end. */
const SAMPLE_LENGTH = 256 * 1024;

/** The delimiter that a format is named after. Unlike a comma, a tab is hardly ever in a name. */
export type Named = ',' | '\t';

interface Trial extends Dialect {
  headerCells: number;
  /** No quote is left inside a name, as happens when a quoted name is cut in two. */
  hasWholeNames: boolean;
  /** The row below the header has as many cells, leaving aside empty ones at its end. */
  fitsNextRow: boolean;
  /** The header's line, if it is below a title. */
  lineBelowTitle: number | undefined;
  /** Where rows of a single cell start, among the first. */
  unsplitLines: readonly number[];
  needsMore: boolean;
}

interface ScannedRow extends TableRow {
  readonly cells: readonly string[];
  isSpaced: boolean;
}

/** The dialect that the header row is written in. Undefined until there is enough text to tell. */
export function findDialect(
  text: string,
  isLast: boolean,
  stated: string | undefined,
  byName: string,
  options: TitleOptions = { skipLines: 0 },
): Dialect | undefined {
  const isWholeSample = isLast || text.length >= SAMPLE_LENGTH;
  const sample = text.slice(0, SAMPLE_LENGTH);
  const trials: Trial[] = [];
  for (const delimiter of stated === undefined ? USUAL_DELIMITERS : [stated]) {
    if (isWholeSample && !sample.includes(delimiter)) continue;
    const trial = tryDelimiter(sample, isWholeSample, delimiter, options);
    if (trial.needsMore && !isWholeSample) return undefined;
    trials.push(trial);
  }

  const splitting = contenders(trials.filter((trial) => trial.headerCells > 1)).sort(
    likeliestFirst,
  );
  const byTab = splitting.find((trial) => trial.delimiter === '\t');
  const best = byName === '\t' && byTab ? byTab : splitting[0];
  return { delimiter: best?.delimiter ?? stated ?? byName, isSpaced: best?.isSpaced ?? false };
}

/**
 * A comma in a title splits the first line but not the real header. A semicolon inside cells
 * makes the real header look like a title, but the true delimiter then splits both lines.
 */
function contenders(trials: readonly Trial[]): Trial[] {
  const atTop = trials.filter(({ lineBelowTitle }) => lineBelowTitle === undefined);
  const belowTitle = trials.filter(
    ({ lineBelowTitle: line }) =>
      line !== undefined && atTop.every(({ unsplitLines }) => unsplitLines.includes(line)),
  );
  return belowTitle.length > 0 ? belowTitle : atTop;
}

function likeliestFirst(a: Trial, b: Trial): number {
  return (
    Number(b.hasWholeNames) - Number(a.hasWholeNames) ||
    Number(b.fitsNextRow) - Number(a.fitsNextRow) ||
    b.headerCells - a.headerCells
  );
}

function tryDelimiter(
  sample: string,
  isLast: boolean,
  delimiter: string,
  options: TitleOptions,
): Trial {
  const { rows, isBroken } = topRowsOf(sample, isLast, delimiter);
  const place = findHeader(rows, isLast || isBroken, options);
  const [header, next] = rows.slice(place?.at);
  const names = header?.cells ?? [];
  return {
    delimiter,
    isSpaced: header?.isSpaced ?? false,
    headerCells: names.length,
    hasWholeNames: names.every((name, at) => header?.wasQuoted?.(at) || !name.includes('"')),
    fitsNextRow:
      next !== undefined &&
      next.cells.length >= names.length &&
      next.cells.slice(names.length).every((cell) => cell === ''),
    lineBelowTitle: place?.at ? header?.rowLine : undefined,
    unsplitLines: rows.filter(({ cells }) => cells.length === 1).map(({ rowLine }) => rowLine),
    needsMore: !isBroken && (place === undefined || next === undefined),
  };
}

function topRowsOf(sample: string, isLast: boolean, delimiter: string) {
  const scanner = new RowScanner(sample, isLast, { delimiter, isSpaced: true }, 1);
  const rows: ScannedRow[] = [];
  try {
    while (rows.length < TOP_ROWS && scanner.next()) {
      const isSpaced = scanner.skippedSpaces === scanner.cells.length - 1;
      rows.push({ ...copyOfRow(scanner), cells: [...scanner.cells], isSpaced });
    }
    return { rows, isBroken: false };
  } catch (error) {
    // Broken quotes count against this delimiter. If it wins anyway, the real reading says where.
    if (!(error instanceof FormatError)) throw error;
    return { rows, isBroken: true };
  }
}
