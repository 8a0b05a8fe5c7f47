import { join } from 'node:path';
import { respell, Spool } from '@millrace/formats';
import {
  type BlockContext,
  FatalError,
  Ledger,
  type Prepared,
  type Sink,
  sparesEarlierRows,
  stringifyJson,
  toValue,
  type Value,
  z,
} from '@millrace/kit';
import { loadApi } from '@millrace/kit/connector';
import { SHEETS } from '../settings.ts';
import { Spreadsheet } from '../spreadsheet.ts';
import { tabTitled } from '../tabs.ts';
import type { WriteSettings } from '../write.ts';
import { readHeader } from './header.ts';
import { Intake } from './intake.ts';
import type { Load } from './load.ts';

const LONGEST_TITLE = 100;

export async function startSink(settings: WriteSettings, context: BlockContext): Promise<Sink> {
  const api = await (await loadApi()).open(SHEETS, { ...settings, proxy: undefined }, context);
  try {
    const address = await settings.spreadsheet.text(undefined, context.scope);
    const sink = await openSink(new Spreadsheet(api, address), settings, context);
    return { ...sink, close: () => api.close() };
  } catch (error) {
    api.close();
    throw error;
  }
}

async function openSink(
  spreadsheet: Spreadsheet,
  settings: WriteSettings,
  context: BlockContext,
): Promise<Sink> {
  const { mode, onFull, headerRow, retry, timeoutSeconds } = settings;
  const { sync } = context;
  const title = await titleOf(settings, context);
  const location = `the sheet "${title.toLowerCase()}" of the spreadsheet ${spreadsheet.id}`;
  // It also finishes a commit that is pending on the sheet, while that one's markers are there.
  await context.lock(location);

  const tab = tabTitled((await spreadsheet.survey()).tabs, title);
  const header = tab ? await readHeader(spreadsheet, tab, headerRow) : [];
  const hasRows = async () =>
    tab !== undefined &&
    (await spreadsheet.lastFilledRow(tab, { top: headerRow + 1 })) !== undefined;

  const ledger = await Ledger.open('sheets.write', location, context);
  await ledger.checkEarlierOutput(
    { noun: 'sheet', name: `"${title}"`, exists: tab !== undefined, hasRows },
    onFull,
  );

  const spool = new Spool(join(await context.scratchFolder(), 'rows'));
  const intake = new Intake(settings, header, spool, context);
  const key = respell(settings.key?.map(({ path }) => path.trim()) ?? [], header);
  const wouldReplace = mode === 'replace' || (sync.isFull && onFull === 'replace');
  const basis = stringifyJson([location, header, key, mode, settings.newColumns]);

  async function prepare(): Promise<Prepared | undefined> {
    const { rows, hasDeletions } = intake;
    const replaces =
      wouldReplace && !(mode === 'upsert' && (await sparesEarlierRows(context, hasRows)));
    if (rows === 0 && !(replaces && tab)) return undefined;
    if (rows === 0 && !settings.allowEmpty && (await hasRows())) {
      throw new FatalError(
        `The run has no records to write, and would empty the sheet "${title}". Set "allowEmpty" if that is right.`,
      );
    }
    const load: Load = {
      connection: spreadsheet.api.connection.name,
      sending: { retry, timeoutSeconds },
      spreadsheet: spreadsheet.id,
      title,
      tabId: tab?.id ?? null,
      headerRow,
      columns: [...new Set([...intake.columns, ...key])],
      key,
      replaces,
      file: spool.file,
      bytes: await spool.snapshot(),
      rows,
    };
    return {
      // As a database it may refuse, and is published before any file.
      database: `${location}, for ${context.id}`,
      staged: toValue(load),
      summary: { spreadsheet: spreadsheet.id, sheet: tab?.title ?? title },
      state: ledger.toCommit(replaces, rows > 0 && !hasDeletions),
    };
  }

  return {
    location,
    write: (record, scope) => intake.write(record, scope),
    snapshot: async () => [basis, await intake.snapshot()],
    restore: (state) =>
      intake.restore(z.tuple([z.literal(basis), z.custom<Value>()]).parse(state)[1]),
    prepare,
  };
}

async function titleOf({ sheet }: WriteSettings, { scope }: BlockContext): Promise<string> {
  const title = (await sheet.text(undefined, scope)).trim();
  if (title !== '' && title.length <= LONGEST_TITLE) return title;
  throw new FatalError(`"sheet" must be a name of 1 to ${LONGEST_TITLE} characters.`);
}
