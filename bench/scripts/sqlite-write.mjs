import Sqlite from 'better-sqlite3';
import { salesBatches } from './sales-batches.mjs';
import { ROW_OF_PLACES } from './sales-table.mjs';

const database = new Sqlite(JSON.parse(process.env.MILLRACE_CONNECTION_DB).path);
database.exec('BEGIN');
const insert = database.prepare(`INSERT INTO sales VALUES ${ROW_OF_PLACES}`);
for await (const batch of salesBatches(1000)) for (const row of batch) insert.run(row);
database.exec('COMMIT');
