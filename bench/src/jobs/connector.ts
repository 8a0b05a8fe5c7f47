import { FakeHubSpot } from '@millrace/testing/connectors/fakes/hubspot';
import type { Fixture } from '../fixtures.ts';
import { type Job, USUAL_MEGABYTES } from '../job.ts';
import { getAndUpsertJobs } from './crm-changes.ts';
import { serve } from './fake-service.ts';

const FIRST_CHANGE = Date.parse('2026-01-01T00:00:00Z');

async function hubspotAccount(companies: number): Promise<Fixture> {
  const fake = new FakeHubSpot();
  for (let id = 1; id <= companies; id++) {
    const values = {
      name: `Company ${id}`,
      annualrevenue: `${id * 12.5}`,
      is_public: `${id % 7 === 0}`,
      erp_id: `ERP-${id}`,
      regions: id % 2 === 0 ? 'north' : 'north;south',
    };
    fake.companies.put(id, values, FIRST_CHANGE + id * 1000);
  }
  const token = fake.accounts.issueToken();
  const connectionAt = (baseUrl: string) => ({ type: 'hubspot', baseUrl, token, waitFactor: 0 });
  return serve({ fake, name: 'crm', connectionAt, token });
}

export const connectorJobs: readonly Job[] = [
  {
    name: 'hubspot-list',
    measured: { flow: 'hubspot-list' },
    baseline: { flow: 'hubspot-by-http' },
    output: 'out/companies.csv',
    sizes: [100_000],
    target: { ratio: 1.2, megabytes: USUAL_MEGABYTES },
    prepare: hubspotAccount,
  },
  ...getAndUpsertJobs('hubspot', hubspotAccount, (id) => ({ id: `${id}`, name: `Firm ${id}` })),
];
