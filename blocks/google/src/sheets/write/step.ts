/* The next request of a load, made from the sheet as it is now. */
import type { Change } from '../spreadsheet.ts';
import { Changes } from './changes.ts';
import { editsFor } from './edits.ts';
import { Layout, readHeader } from './header.ts';
import { type KeyIndex, readKeys } from './key-index.ts';
import { type Load, type SpooledRow, spooledRows } from './load.ts';
import { marking, type Progress } from './markers.ts';
import { checkRoom, type Site } from './room.ts';

/** Google advises no more. A single row that is larger goes alone. */
const REQUEST_BYTES = 2_000_000;
/** A little under what should fit, as rows differ in size. */
const SAFE_SHARE = 0.98;
const BYTES_AROUND_ROW = '{"values":[]},'.length;
const BYTES_AROUND_CELL = '{"userEnteredValue":{"stringValue":""}},'.length;

export interface Step {
  changes: Change[];
  reaches: Progress;
}

export async function nextStep(
  site: Site,
  load: Load,
  loadId: string,
  progress: Progress | undefined,
): Promise<Step> {
  const { spreadsheet, tabs, tab } = site;
  const { headerRow } = load;
  const exists = tabs.includes(tab);
  const clears = load.replaces && !progress;

  const layout = new Layout(exists ? await readHeader(spreadsheet, tab, headerRow) : [], load);
  if (exists) await layout.check(spreadsheet, tab);
  const keyColumns = exists && !clears ? layout.keyPositions : [];
  const index: KeyIndex = await readKeys(spreadsheet, tab, headerRow + 1, keyColumns);
  if (!progress) await checkRoom(site, load, layout.width, index);

  const { offset, added: addedBefore } = progress ?? { offset: 0, added: 0 };
  function stepFor(rows: readonly SpooledRow[]): Step {
    const { updated, removed, added } = editsFor(rows, layout, index);
    const changes = new Changes(tab);
    if (!exists) changes.addTab();
    if (clears) changes.clearBelow(headerRow, layout.header.length);
    changes.put(headerRow, layout.header.length, [layout.added]);
    for (const [row, cells] of updated) changes.update(row, cells);
    if (removed.size > 0) changes.remove(removed);

    const kept = addedBefore - removed.size;
    const positions = [...Array(layout.width).keys()];
    const block = added.map((cells) => positions.map((position) => cells.get(position) ?? null));
    // Appended rows would start below whatever stands beside the table.
    if (load.replaces) changes.put(headerRow + kept + 1, 0, block);
    else changes.append(block);

    const reaches = { offset: rows.at(-1)?.end ?? offset, added: kept + block.length };
    return { changes: [...changes.list, ...marking(tab, tabs, loadId, reaches)], reaches };
  }
  return largestThatFits(await rowsFrom(load, offset), stepFor);
}

/** About as many as one request can take. */
async function rowsFrom({ file, bytes }: Load, offset: number): Promise<SpooledRow[]> {
  const rows: SpooledRow[] = [];
  let size = 0;
  for await (const row of spooledRows(file, offset)) {
    rows.push(row);
    size += sizeInRequest(row);
    if (size >= REQUEST_BYTES * SAFE_SHARE) break;
  }
  if (rows.length === 0 && offset < bytes) throw new Error(`${file} has been cut short.`);
  return rows;
}

function sizeInRequest({ key = '', cells }: SpooledRow): number {
  let size = BYTES_AROUND_ROW;
  for (const [, cell] of cells ?? [['', key]]) size += BYTES_AROUND_CELL + `${cell}`.length;
  return size;
}

function largestThatFits(rows: SpooledRow[], stepFor: (rows: SpooledRow[]) => Step): Step {
  const step = stepFor(rows);
  const bytes = Buffer.byteLength(JSON.stringify({ requests: step.changes }));
  if (bytes <= REQUEST_BYTES || rows.length <= 1) return step;
  const count = Math.floor((SAFE_SHARE * rows.length * REQUEST_BYTES) / bytes);
  return largestThatFits(rows.slice(0, Math.max(count, 1)), stepFor);
}
