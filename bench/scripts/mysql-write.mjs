import { createConnection } from 'mysql2/promise';
import { salesBatches } from './sales-batches.mjs';

const { url, allowPublicKeyRetrieval } = JSON.parse(process.env.MILLRACE_CONNECTION_DB);
const database = await createConnection({ uri: url, allowPublicKeyRetrieval });
await database.beginTransaction();
for await (const batch of salesBatches(2000))
  await database.query('INSERT INTO sales VALUES ?', [batch]);
await database.commit();
await database.end();
