import Papa from 'papaparse';
import { writeRecords } from './sales-io.mjs';
import { call, send } from './service.mjs';

const EXPORTS = '/bulk/v1/leads/export';
const day = process.env.EXPORT_DAY;
const createdAt = { startAt: `${day}T00:00:00Z`, endAt: `${day}T23:59:59Z` };
const order = { format: 'CSV', fields: ['email', 'firstName', 'leadScore'], filter: { createdAt } };

let [job] = (await call('POST', `${EXPORTS}/create.json`, order)).result;
const path = `${EXPORTS}/${job.exportId}`;
await call('POST', `${path}/enqueue.json`);
while (job.status !== 'Completed') [job] = (await call('GET', `${path}/status.json`)).result;

const { text } = await send('GET', `${path}/file.json`);
const [, ...rows] = Papa.parse(text, { skipEmptyLines: true }).data;
writeRecords(
  rows.map(([email, firstName, score]) => ({ email, firstName, leadScore: Number(score) })),
);
