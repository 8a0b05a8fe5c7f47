import { writeRecords } from './sales-io.mjs';

const length = Number(process.argv[3]);
writeRecords(Array.from({ length }, (_, at) => ({ id: at + 1, name: `Item ${at + 1}` })));
