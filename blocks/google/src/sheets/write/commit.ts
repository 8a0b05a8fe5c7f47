import {
  FatalError,
  type Fenced,
  messageOf,
  RefusedError,
  type Services,
  type Transaction,
} from '@millrace/kit';
import { loadApi } from '@millrace/kit/connector';
import { AccountError, backoffSeconds, HttpError } from '@millrace/kit/http';
import { SHEETS } from '../settings.ts';
import { Spreadsheet } from '../spreadsheet.ts';
import { type Tab, tabTitled } from '../tabs.ts';
import { type Load, loadSchema } from './load.ts';
import { freeId, latestMarker, progressOn } from './markers.ts';
import { nextStep } from './step.ts';

const LOAD_ID_LENGTH = 16;
/** Google has these for a request that it will never take. */
const REFUSING_STATUSES = [400, 403];

interface Failure {
  error: HttpError | AccountError;
  /** The sheet's latest marker when the request was made. */
  marker: number;
}

/** Each block has a transaction to itself, so there is one part. */
export async function commit({ id, parts }: Transaction, services: Services): Promise<void> {
  const load = loadSchema.parse(parts[0]?.staged);
  const api = await (await loadApi()).standalone(SHEETS, load.connection, services, load.sending);
  try {
    await writeRest(
      new Spreadsheet(api, load.spreadsheet),
      load,
      id.slice(0, LOAD_ID_LENGTH),
      services,
    );
  } finally {
    api.close();
  }
}

/** The sheet alone says what is written, so no request is ever repeated on a guess. */
async function writeRest(
  spreadsheet: Spreadsheet,
  load: Load,
  loadId: string,
  { checkFence }: Fenced,
): Promise<void> {
  let failure: Failure | undefined;
  let retries = 0;
  for (;;) {
    const { tabs } = await spreadsheet.survey();
    const tab = findTab(tabs, load, loadId) ?? newTab(tabs, load, loadId);
    const progress = progressOn(tab, loadId);
    if (progress && progress.offset >= load.bytes) return;

    const marker = latestMarker(tab);
    try {
      // With a newer marker, the request took effect after all, or another writer got in first.
      if (failure?.marker === marker) throwUnlessWorthRetry(failure, retries++, load);
      else retries = 0;
      const { changes, reaches } = await nextStep(
        { spreadsheet, tabs, tab },
        load,
        loadId,
        progress,
      );
      // The markers of a load that a successor has finished do not stay for ever.
      await checkFence?.();
      failure = await attempt(() => spreadsheet.change(changes), marker);
      if (!failure && reaches.offset >= load.bytes) return;
    } catch (error) {
      // A refusal says that nothing was written, and drops the load.
      throw error instanceof RefusedError && progress ? new FatalError(error.message) : error;
    }
    if (failure && isInDoubt(failure)) {
      const { delaySeconds } = load.sending.retry;
      await spreadsheet.api.wait(backoffSeconds(delaySeconds, retries, failure.error.status));
    }
  }
}

async function attempt(send: () => Promise<void>, marker: number): Promise<Failure | undefined> {
  try {
    await send();
    return undefined;
  } catch (error) {
    if (error instanceof HttpError || error instanceof AccountError) return { error, marker };
    throw error;
  }
}

function isInDoubt({ error: { status } }: Failure): boolean {
  return status === undefined || status === 408 || status >= 500;
}

function throwUnlessWorthRetry(failure: Failure, retries: number, { sending }: Load): void {
  const { error } = failure;
  if (REFUSING_STATUSES.includes(error.status ?? 0)) throw new RefusedError(messageOf(error));
  if (!isInDoubt(failure) || retries >= sending.retry.times) throw error;
}

/** It may have been renamed since the load began. */
function findTab(tabs: readonly Tab[], load: Load, loadId: string): Tab | undefined {
  return (
    tabs.find(({ id }) => id === load.tabId) ??
    tabs.find((tab) => progressOn(tab, loadId)) ??
    tabTitled(tabs, load.title)
  );
}

/** No wider than it must be, since blank cells count towards the limit. */
function newTab(tabs: readonly Tab[], { title, headerRow, columns }: Load, loadId: string): Tab {
  return {
    id: freeId(
      loadId,
      tabs.map(({ id }) => id),
    ),
    title,
    isHidden: false,
    rowCount: headerRow + 1,
    columnCount: Math.max(columns.length, 1),
    frozenRowCount: headerRow,
    metadata: [],
  };
}
