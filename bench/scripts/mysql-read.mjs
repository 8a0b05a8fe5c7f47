import { createConnection } from 'mysql2';
import { openOutput } from './sales-io.mjs';
import { SELECT_SALES } from './sales-table.mjs';

const { url, allowPublicKeyRetrieval } = JSON.parse(process.env.MILLRACE_CONNECTION_DB);
const database = createConnection({ uri: url, allowPublicKeyRetrieval });
const output = openOutput();
database
  .query(SELECT_SALES)
  .on('result', (row) => output.write(JSON.stringify(row)))
  .on('end', output.flush);
database.end();
