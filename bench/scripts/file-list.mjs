import { existsSync } from 'node:fs';
import { inbox } from './inbox.mjs';
import { writeRecords } from './sales-io.mjs';

writeRecords(inbox.filter(({ name }) => existsSync(`receipts/${name}`)));
