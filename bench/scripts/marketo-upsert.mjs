import { inBatches } from './crm.mjs';
import { call } from './service.mjs';

await inBatches(300, async (input) => {
  const body = { action: 'updateOnly', lookupField: 'id', input };
  const { result } = await call('POST', '/rest/v1/leads.json', body);
  return result.map(({ id }) => ({ id: `${id}` }));
});
