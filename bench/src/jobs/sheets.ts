import { writeFile } from 'node:fs/promises';
import { FakeSheets } from '@millrace/testing/connectors/fakes/sheets';
import { type Fixture, salesFiles } from '../fixtures.ts';
import type { Job } from '../job.ts';
import { serve } from './fake-service.ts';
import { runFixtureFlow } from './fixture-flow.ts';
import { scripted } from './scripted.ts';

const SHEET = 'Sales';
/** The fake copies the whole sheet for each request. */
const SIZES = [20_000, 50_000];

async function emptySheet(fake: FakeSheets, rows: number, folder: string): Promise<Fixture> {
  await salesFiles(rows, folder);
  fake.addTab(SHEET);
  const settings = { type: 'google-sheets', ...fake.accounts.user, waitFactor: 0 };
  const connectionAt = (endpoint: string) => ({ ...settings, endpoint });
  return serve({ fake, name: 'sheets', connectionAt, token: fake.accounts.issueToken() });
}

async function sheetToRead(rows: number, folder: string): Promise<Fixture> {
  const fixture = await emptySheet(new FakeSheets(), rows, folder);
  await runFixtureFlow('sheets-write', folder, fixture.env);
  return fixture;
}

async function sheetToWrite(rows: number, folder: string): Promise<Fixture> {
  const fake = new FakeSheets();
  async function collect(file: string): Promise<void> {
    await writeFile(file, JSON.stringify(fake.rowsOf(SHEET)));
    fake.tabs = [];
    fake.addTab(SHEET);
  }
  return { ...(await emptySheet(fake, rows, folder)), collect };
}

export const sheetsJobs: readonly Job[] = [
  scripted('sheets-read', SIZES, sheetToRead),
  { ...scripted('sheets-write', SIZES, sheetToWrite), hasFreshHome: true },
];
