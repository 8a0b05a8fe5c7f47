import { mkdirSync, readFileSync, renameSync, unlinkSync, writeFileSync } from 'node:fs';
import { inbox } from './inbox.mjs';
import { writeRecords } from './sales-io.mjs';

for (const folder of ['copied', 'moved']) mkdirSync(folder, { recursive: true });
for (const { name } of inbox) {
  // Like the flow, it shows no copy before that is safe on disk.
  writeFileSync(`copied/.${name}`, readFileSync(`inbox/${name}`), { flush: true });
  renameSync(`copied/.${name}`, `copied/${name}`);
  renameSync(`copied/${name}`, `moved/${name}`);
  unlinkSync(`moved/${name}`);
}
writeRecords(inbox);
