import { inBatches } from './crm.mjs';
import { call } from './service.mjs';

await inBatches(100, async (batch) => {
  const inputs = batch.map(({ id }) => ({ id }));
  const body = { inputs, properties: ['name'], propertiesWithHistory: [] };
  const { results } = await call('POST', '/crm/objects/2026-09/companies/batch/read', body);
  const names = new Map(results.map(({ id, properties }) => [id, properties.name]));
  return batch.map(({ id }) => ({ name: names.get(id) }));
});
