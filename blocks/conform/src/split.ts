import { asList, isBlank, type Value } from '@millrace/kit';

/** The items in a cell: the trimmed pieces of delimited text, a list's own, or a lone value. */
export function itemsOf(cell: Value | undefined, delimiter: string | undefined): readonly Value[] {
  if (isBlank(cell)) return [];
  if (typeof cell !== 'string' || delimiter === undefined) return asList(cell);

  // On short text, this loop is quicker than `split`.
  const pieces: string[] = [];
  let start = 0;
  for (let end = cell.indexOf(delimiter); end !== -1; end = cell.indexOf(delimiter, start)) {
    pieces.push(cell.slice(start, end).trim());
    start = end + delimiter.length;
  }
  pieces.push(cell.slice(start).trim());
  return pieces;
}
