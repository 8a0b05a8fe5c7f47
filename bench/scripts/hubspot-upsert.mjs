import { inBatches } from './crm.mjs';
import { call } from './service.mjs';

await inBatches(100, async (batch) => {
  const inputs = batch.map(({ id, ...properties }) => ({ id, properties }));
  const { errors } = await call('POST', '/crm/objects/2026-09/companies/batch/update', { inputs });
  if (errors) throw new Error(errors[0].message);
  return batch.map(({ id }) => ({ id }));
});
