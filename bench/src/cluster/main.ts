import { measureQueuedRuns } from './queued-runs.ts';
import { measureSplitSync } from './split-sync.ts';

const USAGE = `Measures workers on one PostgreSQL, all on this machine. It needs Linux.

npm run bench:cluster -- [split|runs]...`;

// The cluster's processes are ended on the way out, which a signal alone would skip.
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));

const measures = new Map(Object.entries({ split: measureSplitSync, runs: measureQueuedRuns }));
const chosen = process.argv.slice(2);
if (chosen.some((name) => !measures.has(name))) console.log(USAGE);
else for (const name of chosen.length > 0 ? chosen : measures.keys()) await measures.get(name)?.();
