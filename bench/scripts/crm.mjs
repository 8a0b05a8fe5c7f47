import { readFileSync } from 'node:fs';
import { openOutput } from './sales-io.mjs';

/** Writes the records that `resultsOf` gives for each batch of `changes.jsonl`. */
export async function inBatches(size, resultsOf) {
  const lines = readFileSync('changes.jsonl', 'utf8').trimEnd().split('\n');
  const output = openOutput();
  for (let at = 0; at < lines.length; at += size) {
    const batch = lines.slice(at, at + size).map((line) => JSON.parse(line));
    for (const record of await resultsOf(batch)) output.write(JSON.stringify(record));
  }
  output.flush();
}
