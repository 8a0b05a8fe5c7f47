import { FakeSalesforce } from '@millrace/testing/connectors/fakes/salesforce';
import type { Fixture } from '../fixtures.ts';
import { type Job, USUAL_MEGABYTES } from '../job.ts';
import { getAndUpsertJobs } from './crm-changes.ts';
import { serve } from './fake-service.ts';

const FIRST_CHANGE = Date.parse('2026-01-01T00:00:00Z');
const { accounts: ACCOUNTS } = new FakeSalesforce();

async function salesforceOrg(accounts: number): Promise<Fixture> {
  const fake = new FakeSalesforce();
  for (let key = 1; key <= accounts; key++) {
    const values = {
      Name: `Account ${key}`,
      BillingCity: key % 3 === 0 ? undefined : `City ${key % 400}`,
      AnnualRevenue: `${key * 12.5}`,
      NumberOfEmployees: `${key % 900}`,
      Erp_Id__c: `ERP-${key}`,
      Is_Public__c: `${key % 7 === 0}`,
      Renewal__c: '2027-01-31',
      Regions__c: key % 2 === 0 ? 'North' : 'North;South',
    };
    fake.accounts.put(key, values, FIRST_CHANGE + key * 1000);
  }
  const { clientId, clientSecret } = fake.login.accounts.user;
  const signIn = { grant: 'clientCredentials', clientId, clientSecret };
  const connectionAt = (loginUrl: string) => ({
    type: 'salesforce',
    ...signIn,
    loginUrl,
    waitFactor: 0,
  });
  return serve({ fake, name: 'crm', connectionAt, token: fake.login.accounts.issueToken() });
}

/** Both sides fetch the same pages, and write only the columns that `http.list` need not convert. */
const listJob: Job = {
  name: 'salesforce-list',
  measured: { flow: 'salesforce-list' },
  baseline: { flow: 'salesforce-by-http' },
  output: 'out/accounts.csv',
  sizes: [200_000],
  target: { ratio: 1.2, megabytes: USUAL_MEGABYTES },
  prepare: salesforceOrg,
};

export const salesforceJobs: readonly Job[] = [
  listJob,
  {
    ...listJob,
    name: 'salesforce-bulk',
    measured: { flow: 'salesforce-list', settings: { accounts: { bulk: true, bulkFrom: 1 } } },
    baseline: { script: 'salesforce-bulk' },
    target: { ratio: 2, megabytes: USUAL_MEGABYTES },
  },
  ...getAndUpsertJobs('salesforce', salesforceOrg, (key) => ({
    id: ACCOUNTS.idOf(key),
    Name: `Firm ${key}`,
  })),
];
