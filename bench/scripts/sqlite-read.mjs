import Sqlite from 'better-sqlite3';
import { writeRecords } from './sales-io.mjs';
import { SELECT_SALES } from './sales-table.mjs';

const database = new Sqlite(JSON.parse(process.env.MILLRACE_CONNECTION_DB).path);
writeRecords(database.prepare(SELECT_SALES).iterate());
