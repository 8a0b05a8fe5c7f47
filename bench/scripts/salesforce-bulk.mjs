import { openSync, writeSync } from 'node:fs';
import Papa from 'papaparse';
import { call, send } from './service.mjs';

const JOBS = '/services/data/v66.0/jobs/query';
const WRITTEN =
  'IsDeleted,Name,BillingCity,AnnualRevenue,NumberOfEmployees,Erp_Id__c,Is_Public__c,Renewal__c,Regions__c';
// The same fields as the flow fetches.
const query = `SELECT Id,${WRITTEN},LastModifiedDate,SystemModstamp FROM Account`;

let job = await call('POST', JOBS, { operation: 'query', query });
while (job.state !== 'JobComplete') job = await call('GET', `${JOBS}/${job.id}`);

const file = openSync(process.argv[2], 'w');
writeSync(file, `${WRITTEN}\n`);
for (let locator = ''; locator !== 'null'; ) {
  const { headers, text } = await send('GET', `${JOBS}/${job.id}/results?locator=${locator}`);
  const [, ...rows] = Papa.parse(text, { skipEmptyLines: true }).data;
  const written = rows.map((row) => row.slice(1, -2));
  writeSync(file, `${Papa.unparse(written, { newline: '\n' })}\n`);
  locator = headers['sforce-locator'];
}
