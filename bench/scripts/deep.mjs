import { mapRecords } from './map-lines.mjs';

await mapRecords('deep.jsonl', (record) => {
  let node = record;
  while (node.child) node = node.child;
  delete record.child.child.child.name;
  record.leaf = node.leaf;
  return record;
});
