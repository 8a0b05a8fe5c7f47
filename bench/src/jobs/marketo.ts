import { FakeMarketo } from '@millrace/testing/connectors/fakes/marketo';
import type { Fixture } from '../fixtures.ts';
import { type Job, USUAL_MEGABYTES } from '../job.ts';
import { getAndUpsertJobs } from './crm-changes.ts';
import { serve } from './fake-service.ts';
import { scripted } from './scripted.ts';

const FIRST_CHANGE = Date.parse('2026-01-01T00:00:00Z');
const DAY = 86_400_000;
/** A recent day, so that one job exports all the leads. */
const EXPORT_DAY = new Date(Date.now() - DAY).toISOString().slice(0, 10);

function serveInstance(fake: FakeMarketo): Promise<Fixture> {
  const { clientId, clientSecret } = fake.accounts.user;
  const settings = { type: 'marketo', clientId, clientSecret, waitFactor: 0 };
  // An instance has one token at a time, so the flow is given the script's.
  fake.token = { value: fake.accounts.issueToken(), expiresAt: Date.now() + DAY };
  const connectionAt = (baseUrl: string) => ({ ...settings, baseUrl });
  return serve({ fake, name: 'crm', connectionAt, token: fake.token.value });
}

async function withLeads(leads: number): Promise<Fixture> {
  const fake = new FakeMarketo();
  for (let id = 1; id <= leads; id++) {
    const values = { email: `lead${id}@example.com`, firstName: `Lead ${id}`, leadScore: id % 90 };
    fake.leads.put(id, values, Date.parse(`${EXPORT_DAY}T12:00:00Z`));
  }
  const fixture = await serveInstance(fake);
  return { ...fixture, env: { ...fixture.env, EXPORT_DAY } };
}

/** Of campaigns, as `http.list` cannot read leads: they come by export or by id. */
function withCampaigns(campaigns: number): Promise<Fixture> {
  const fake = new FakeMarketo();
  for (let id = 1; id <= campaigns; id++) {
    const time = new Date(FIRST_CHANGE + id * 1000).toISOString().replace('.000', '');
    fake.campaigns.push({
      id,
      name: `Campaign ${id}`,
      description: `Follows up on form ${id % 90}`,
      type: id % 3 === 0 ? 'trigger' : 'batch',
      active: id % 7 === 0,
      programId: id % 500,
      programName: `Program ${id % 500}`,
      workspaceName: 'Default',
      createdAt: time,
      updatedAt: time,
    });
  }
  return serveInstance(fake);
}

export const marketoJobs: readonly Job[] = [
  {
    name: 'marketo-list',
    measured: { flow: 'marketo-list' },
    baseline: { flow: 'marketo-by-http' },
    output: 'out/campaigns.csv',
    sizes: [200_000],
    target: { ratio: 1.2, megabytes: USUAL_MEGABYTES },
    prepare: withCampaigns,
  },
  {
    ...scripted('marketo-export', 200_000, withLeads),
    measured: { flow: 'marketo-export', settings: { leads: { exportFrom: EXPORT_DAY } } },
  },
  ...getAndUpsertJobs('marketo', withLeads, (id) => ({ id: `${id}`, firstName: `Person ${id}` })),
];
