import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { inNewFolder, type Program, startMillrace, startProgram, TOKEN } from './programs.ts';

const PATH = '/hooks/order-total';
const ORDER = '{"id":1,"email":"A@B.com","items":[{"qty":2,"cents":150},{"qty":1,"cents":99}]}';
const TOTAL = '{"id":1,"email":"a@b.com","totalCents":399}';

const WRK_SCRIPT = `
wrk.method = "POST"
wrk.body = '${ORDER}'
wrk.headers["Content-Type"] = "application/json"
function done(summary, latency)
  local errors = summary.errors
  local failed = errors.connect + errors.read + errors.write + errors.status + errors.timeout
  print("figures", summary.requests, summary.duration, latency:percentile(99), failed)
end`;

const NODE_RED_CODE = `
const order = msg.payload;
let totalCents = 0;
for (const item of order.items) totalCents += item.qty * item.cents;
msg.payload = { id: order.id, email: order.email.toLowerCase(), totalCents };
return msg;`;

export interface Load {
  calls: number;
  perSecond: number;
  p99Milliseconds: number;
  megabytes: number;
}

export function loadMillrace(): Promise<Load> {
  return inNewFolder(async (folder) => {
    const server = await startMillrace(folder, 'order-total');
    try {
      const figures = await load(server, folder);
      const headers = { authorization: `Bearer ${TOKEN}` };
      const listing = await fetch(`${server.url}/api/runs?status=succeeded`, { headers });
      const { total } = JSON.parse(await listing.text());
      if (total < figures.calls)
        throw new Error(`Only ${total} of ${figures.calls} calls were stored.`);
      return figures;
    } finally {
      await server.stop();
    }
  });
}

/** The same job in one function node. `redJs` is Node-RED's script, and `node` runs it. */
export function loadNodeRed(node: string, redJs: string): Promise<Load> {
  const nodes = [
    { id: 'in', type: 'http in', url: PATH, method: 'post', wires: [['total']] },
    { id: 'total', type: 'function', func: NODE_RED_CODE, outputs: 1, wires: [['out']] },
    { id: 'ready', type: 'http in', url: '/ready', method: 'get', wires: [['out']] },
    { id: 'out', type: 'http response', wires: [] },
  ].map((each) => ({ ...each, z: 'tab', x: 100, y: 100 }));
  const settings = {
    uiHost: '127.0.0.1',
    flowFile: 'flows.json',
    telemetry: { enabled: false, updateNotification: false },
    editorTheme: { palette: { catalogues: [] } },
  };
  return inNewFolder(async (folder) => {
    writeFileSync(
      join(folder, 'flows.json'),
      JSON.stringify([{ id: 'tab', type: 'tab' }, ...nodes]),
    );
    writeFileSync(join(folder, 'settings.cjs'), `module.exports = ${JSON.stringify(settings)}`);
    const flags = [
      '--no-telemetry',
      '--userDir',
      folder,
      '--settings',
      join(folder, 'settings.cjs'),
    ];
    const server = await startProgram(folder, '/ready', (port) => [
      node,
      redJs,
      '--port',
      port,
      ...flags,
    ]);
    return load(server, folder).finally(server.stop);
  });
}

/** Fifty calls to warm up, then 32 connections for ten seconds. */
async function load(server: Program, folder: string): Promise<Load> {
  const url = server.url + PATH;
  for (let count = 0; count < 50; count++) {
    const call = { method: 'POST', headers: { 'content-type': 'application/json' }, body: ORDER };
    const reply = await (await fetch(url, call)).text();
    if (reply !== TOTAL) throw new Error(`The reply is wrong: ${reply}`);
  }
  const script = join(folder, 'post.lua');
  writeFileSync(script, WRK_SCRIPT);
  const { stdout } = await promisify(execFile)('wrk', ['-t1', '-c32', '-d10s', '-s', script, url]);
  const figures = stdout.slice(stdout.indexOf('figures')).match(/\d+/g) ?? [];
  const [calls = 0, microseconds = 0, p99 = 0, failed] = figures.map(Number);
  if (failed !== 0) throw new Error(`Some calls failed:\n${stdout}`);
  return {
    calls,
    perSecond: (calls / microseconds) * 1e6,
    p99Milliseconds: p99 / 1000,
    megabytes: server.megabytes(),
  };
}
