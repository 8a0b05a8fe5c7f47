import { inBatches } from './crm.mjs';
import { call } from './service.mjs';

await inBatches(300, async (batch) => {
  const ids = batch.map(({ id }) => id);
  const query = `filterType=id&filterValues=${ids}&fields=id,firstName`;
  const { result } = await call('GET', `/rest/v1/leads.json?${query}`);
  const names = new Map(result.map(({ id, firstName }) => [`${id}`, firstName]));
  return ids.map((id) => ({ firstName: names.get(id) }));
});
