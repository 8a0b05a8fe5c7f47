import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { quantile } from '../quantile.ts';
import { timeApiDuringSync } from './busy-api.ts';
import { fillHistory, timeListings } from './history.ts';
import { inNewFolder, startMillrace, TOKEN } from './programs.ts';
import { type Load, loadMillrace, loadNodeRed } from './webhook.ts';

const USAGE = `Measures "millrace serve". It needs Linux, and wrk for the webhook.

npm run bench:server -- [webhook|api|history|start]... [--rounds N] [--node-red FILE [--node FILE]]

  --rounds N       Of the webhook's load, and of starts. 5 by default
  --node-red FILE  Node-RED's red.js, to take turns with on the webhook
  --node FILE      The Node that runs it, if not this one`;

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    rounds: { type: 'string', default: '5' },
    'node-red': { type: 'string' },
    node: { type: 'string', default: process.execPath },
    help: { type: 'boolean' },
  },
});
const rounds = Number(flags.rounds);

function loadLine(name: string, loads: readonly Load[]): string {
  const median = (key: keyof Load) =>
    quantile(
      loads.map((load) => load[key]),
      0.5,
    );
  const each = loads.map(({ perSecond }) => perSecond.toFixed(0)).join(', ');
  return `${name}: ${median('perSecond').toFixed(0)} calls a second (${each}), p99 ${median('p99Milliseconds').toFixed(1)} ms, ${median('megabytes').toFixed(0)} MB`;
}

async function webhook(): Promise<void> {
  const ours: Load[] = [];
  const theirs: Load[] = [];
  while (ours.length < rounds) {
    ours.push(await loadMillrace());
    if (flags['node-red']) theirs.push(await loadNodeRed(flags.node, flags['node-red']));
  }
  console.log(loadLine('Millrace, stored', ours));
  if (theirs.length > 0) console.log(loadLine('Node-RED, not stored', theirs));
}

async function api(): Promise<void> {
  const { milliseconds, syncSeconds } = await timeApiDuringSync(1_000_000);
  const [median, p99, worst] = [0.5, 0.99, 1].map((share) =>
    quantile(milliseconds, share).toFixed(1),
  );
  console.log(
    `${milliseconds.length} API calls during a sync of 1,000,000 records (${syncSeconds} s): median ${median} ms, p99 ${p99} ms, worst ${worst} ms`,
  );
}

async function history(): Promise<void> {
  for (const shape of [
    { flows: 5, busyShare: 0.99 },
    { flows: 500, busyShare: 0.1 },
  ]) {
    await inNewFolder(async (folder) => {
      await fillHistory(join(folder, '.millrace'), { runs: 1_000_000, ...shape });
      const server = await startMillrace(folder);
      const times = await timeListings(server.url, TOKEN).finally(server.stop);
      console.log(
        `1,000,000 runs of ${shape.flows} flows, ready in ${server.readySeconds.toFixed(2)} s:`,
      );
      for (const { name, medianMilliseconds, worstMilliseconds } of times) {
        console.log(
          `  ${name}: median ${medianMilliseconds.toFixed(1)} ms, worst ${worstMilliseconds.toFixed(1)} ms`,
        );
      }
    });
  }
}

async function start(): Promise<void> {
  const seconds: number[] = [];
  while (seconds.length < rounds) {
    await inNewFolder(async (folder) => {
      const server = await startMillrace(folder, 'order-total', 'sync');
      if (seconds.push(server.readySeconds) === rounds) {
        await sleep(30_000);
        console.log(
          `Ready in ${quantile(seconds, 0.5).toFixed(2)} s; ${server.megabytes().toFixed(0)} MB after 30 s idle`,
        );
      }
      await server.stop();
    });
  }
}

const parts = new Map(Object.entries({ webhook, api, history, start }));
if (flags.help || !(rounds >= 1) || positionals.some((name) => !parts.has(name)))
  console.log(USAGE);
else
  for (const name of positionals.length > 0 ? positionals : parts.keys()) await parts.get(name)?.();
