import { inBatches } from './crm.mjs';
import { call } from './service.mjs';

await inBatches(2000, async (batch) => {
  const body = { ids: batch.map(({ id }) => id), fields: ['Id', 'Name'] };
  const found = await call('POST', '/services/data/v66.0/composite/sobjects/Account', body);
  return found.map(({ Name }) => ({ Name }));
});
