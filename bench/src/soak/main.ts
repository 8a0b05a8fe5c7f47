import { parseArgs } from 'node:util';
import { inNewFolder } from '../server/programs.ts';
import { soak } from './soak.ts';

const USAGE = `Keeps "millrace serve" under a light load, and fails if its memory, handles, processes or
home grow, or if any work is not done. It needs Linux.

npm run soak -- [--minutes N]

  --minutes N  20 by default. In fewer than 10, the server may still be warming up`;

const { values: flags } = parseArgs({
  options: { minutes: { type: 'string', default: '20' }, help: { type: 'boolean' } },
});
const minutes = Number(flags.minutes);

if (flags.help || !Number.isInteger(minutes) || minutes < 1) {
  console.log(USAGE);
  process.exitCode = flags.help ? 0 : 2;
} else {
  const faults = await inNewFolder((folder) => soak(folder, minutes));
  console.log(faults.join('\n') || 'Everything stayed level, and all work was done.');
  process.exitCode = faults.length > 0 ? 1 : 0;
}
