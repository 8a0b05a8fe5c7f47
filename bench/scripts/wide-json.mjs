import { mapRecords } from './map-lines.mjs';

await mapRecords('wide.jsonl', (record) => {
  delete record.c7;
  delete record.c150;
  record.total = record.c0 + record.c298;
  return record;
});
