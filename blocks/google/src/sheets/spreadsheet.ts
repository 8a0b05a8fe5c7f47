import { sheets_v4 } from '@googleapis/sheets/build/v4.js';
import { columnName, type GridRow } from '@millrace/formats/grid';
import { DataError, excerpt, type Services, textOf, z } from '@millrace/kit';
import { type Api, withApi } from '@millrace/kit/connector';
import { shaped } from '@millrace/kit/remote';
import { type ClientMethod, type ClientRequest, callClient } from '../call-client.ts';
import { GRID_FIELDS, gridSchema, rowsIn } from './grid-data.ts';
import { SHEETS } from './settings.ts';
import type { Tab } from './tabs.ts';

/** About 5 MB of a reply. */
const WINDOW_CELLS = 50_000;
const ADDRESS = /^(?:https:\/\/docs\.google\.com\/(?:.*\/)?d\/([\w-]{2,})(?:[/?#].*)?|([\w-]+))$/;

const SURVEY_FIELDS =
  'properties(timeZone),sheets(properties(sheetId,title,hidden,gridProperties),developerMetadata(metadataId,metadataKey,metadataValue))';

const size = z.object({
  rowCount: z.int(),
  columnCount: z.int(),
  frozenRowCount: z.int().default(0),
});

const metadata = z.object({
  metadataId: z.int(),
  metadataKey: z.string(),
  metadataValue: z.string().default(''),
});

const surveySchema = z.object({
  properties: z.object({ timeZone: z.string() }),
  sheets: z.array(
    z.object({
      properties: z.object({
        sheetId: z.int().default(0),
        title: z.string(),
        hidden: z.boolean().default(false),
        /** A sheet that is only a chart has none. */
        gridProperties: size.optional(),
      }),
      developerMetadata: z.array(metadata).default([]),
    }),
  ),
});

const cellsSchema = z.object({
  sheets: z.tuple([
    z.object({ properties: z.object({ gridProperties: size }), data: z.tuple([gridSchema]) }),
  ]),
});

export type Change = sheets_v4.Schema$Request;

/** Rows count from 1 and columns from 0. Both ends are included. */
export interface Area {
  top: number;
  bottom: number;
  left?: number | undefined;
  right?: number | undefined;
}

/** How many rows of these columns one request should ask for. */
export function windowRows(tab: Tab, { left = 0, right = Infinity }: Omit<Area, 'top' | 'bottom'>) {
  const width = Math.min(right + 1, tab.columnCount) - left;
  return Math.ceil(WINDOW_CELLS / Math.max(width, 1));
}

export class Spreadsheet {
  readonly id: string;
  /** The sheet that was open when the address was copied. */
  readonly linkedTabId: number | undefined;
  readonly #client = new sheets_v4.Sheets({}).spreadsheets;

  constructor(
    readonly api: Api,
    address: string,
  ) {
    const [, inAddress, alone] = ADDRESS.exec(address.trim()) ?? [];
    const id = inAddress ?? alone;
    if (id === undefined) {
      throw new DataError(`${excerpt(address)} is neither a spreadsheet's address nor its id.`);
    }
    const gid = /[?#&]gid=(\d+)/.exec(address)?.[1];
    this.id = id;
    this.linkedTabId = gid === undefined ? undefined : Number(gid);
  }

  async survey(): Promise<{ timeZone: string; tabs: Tab[] }> {
    const { properties, sheets } = shaped(surveySchema, await this.#get({ fields: SURVEY_FIELDS }));
    const tabs = sheets.flatMap(({ properties, developerMetadata }) => {
      const { sheetId: id, title, hidden: isHidden, gridProperties } = properties;
      const metadata = developerMetadata.map((entry) => ({
        id: entry.metadataId,
        key: entry.metadataKey,
        value: entry.metadataValue,
      }));
      return gridProperties ? [{ id, title, isHidden, ...gridProperties, metadata }] : [];
    });
    return { timeZone: properties.timeZone, tabs };
  }

  /** One request. Gives the rows that hold something, and the size that the grid has by now. */
  async cells(tab: Tab, area: Area): Promise<{ rows: GridRow[]; rowCount: number }> {
    const { top, left = 0 } = area;
    const right = Math.min(area.right ?? Infinity, tab.columnCount - 1);
    const bottom = Math.min(area.bottom, tab.rowCount);
    // Google refuses a range that starts outside the grid.
    if (top > bottom || left > right) return { rows: [], rowCount: tab.rowCount };
    const title = `'${tab.title.replaceAll("'", "''")}'`;
    const reply = await this.#get({
      ranges: [`${title}!${columnName(left)}${top}:${columnName(right)}${bottom}`],
      fields: `sheets(properties(gridProperties),${GRID_FIELDS})`,
    });
    const [{ properties, data }] = shaped(cellsSchema, reply).sheets;
    return { rows: rowsIn(data[0]), rowCount: properties.gridProperties.rowCount };
  }

  /** From the end of the grid up to `top`, a window at a time. */
  async *upwards(tab: Tab, area: Omit<Area, 'bottom'>): AsyncGenerator<GridRow[]> {
    const height = windowRows(tab, area);
    for (let bottom = tab.rowCount; bottom >= area.top; bottom -= height) {
      const top = Math.max(area.top, bottom - height + 1);
      yield (await this.cells(tab, { ...area, top, bottom })).rows;
    }
  }

  async lastFilledRow(tab: Tab, area: Omit<Area, 'bottom'>): Promise<number | undefined> {
    for await (const rows of this.upwards(tab, area)) {
      if (rows.length > 0) return rows.at(-1)?.number;
    }
    return undefined;
  }

  /** Google applies all of them or none. They are not sent again if the reply is lost. */
  async change(requests: Change[]): Promise<void> {
    const parameters = { spreadsheetId: this.id, requestBody: {}, fields: 'spreadsheetId' };
    // The client would make two deep copies of the body.
    const body = JSON.stringify({ requests });
    await this.#call((options) => this.#client.batchUpdate(parameters, options), { body });
  }

  #get(parameters: sheets_v4.Params$Resource$Spreadsheets$Get): Promise<unknown> {
    return this.#call((options) =>
      this.#client.get({ ...parameters, spreadsheetId: this.id, prettyPrint: false }, options),
    );
  }

  #call<T>(method: ClientMethod<T>, instead: { body?: string } = {}): Promise<T> {
    const { api } = this;
    const send = async ({ url, ...request }: ClientRequest) => {
      const reply = await api.send(
        { ...request, ...instead, path: url.href, bodyFormat: 'text' },
        'text',
      );
      return textOf(reply.body);
    };
    return callClient(api.connection.baseUrl, api.signal, send, method);
  }
}

/** For a few calls outside a run. */
export function withSpreadsheet<T>(
  connection: string,
  address: string,
  services: Services,
  work: (spreadsheet: Spreadsheet) => Promise<T>,
): Promise<T> {
  return withApi(SHEETS, connection, services, async (api) => work(new Spreadsheet(api, address)));
}
