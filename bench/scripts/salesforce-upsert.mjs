import { inBatches } from './crm.mjs';
import { call } from './service.mjs';

await inBatches(200, async (batch) => {
  const records = batch.map((record) => ({ attributes: { type: 'Account' }, ...record }));
  const body = { allOrNone: false, records };
  const saved = await call('PATCH', '/services/data/v66.0/composite/sobjects', body);
  return saved.map(({ id }) => ({ id }));
});
