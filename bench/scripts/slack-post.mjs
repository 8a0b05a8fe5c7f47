import { salesBatches } from './sales-batches.mjs';
import { send } from './service.mjs';

const { url } = JSON.parse(process.env.MILLRACE_CONNECTION_CHAT);
for await (const [[saleId, productId]] of salesBatches(1)) {
  await send('POST', url, { text: `Sale ${saleId} of ${productId}` });
}
