import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { WebSocket } from 'ws';
import { TOKEN } from '../server/programs.ts';
import { editedDraft } from './flows.ts';
import type { Receiver } from './receiver.ts';

export const COMPANIES = 500;
const AUTHORIZATION = { authorization: `Bearer ${TOKEN}` };
const NOTE = 'n'.repeat(1000);
const REPLY_MILLISECONDS = 60_000;

/** Something that users do again and again. `act` throws if the server gets it wrong. */
export interface Activity {
  name: string;
  everyMilliseconds: number;
  act(turn: number): Promise<void>;
}

export function activities(server: string, api: string, receiver: Receiver): Activity[] {
  async function callDirect(): Promise<void> {
    const id = randomUUID();
    const reply = await post(`${server}/hooks/direct`, { id, note: NOTE });
    if (reply !== JSON.stringify({ id })) throw new Error(`The reply is wrong: ${reply}`);
  }

  async function callQueued(flow: string): Promise<void> {
    const id = randomUUID();
    receiver.awaited.add(id);
    await post(`${server}/hooks/${flow}`, { id, note: NOTE });
  }

  async function changeCompany(turn: number): Promise<void> {
    const upsert = [{ id: 1 + (turn % COMPANIES), name: `Renamed ${turn}` }];
    await post(`${api}/_change`, { upsert });
  }

  async function tryEdit(route: string, turn: number, options: object): Promise<void> {
    const body = { document: editedDraft(api, turn), ...options };
    const reply = await post(`${server}/api/flows/sync/${route}`, body, AUTHORIZATION);
    if (!reply.includes(`Edit ${turn} of `)) throw new Error(`No record came out: ${reply}`);
  }

  async function watchEvents(turn: number): Promise<void> {
    const address = `${server.replace('http', 'ws')}/api/events`;
    const socket = new WebSocket(address, { headers: AUTHORIZATION });
    try {
      await once(socket, 'message', { signal: AbortSignal.timeout(REPLY_MILLISECONDS) });
    } finally {
      // Half of the watchers vanish with no goodbye.
      if (turn % 2 === 0) socket.close();
      else socket.terminate();
    }
  }

  return [
    { name: 'direct calls', everyMilliseconds: 100, act: callDirect },
    { name: 'queued calls', everyMilliseconds: 500, act: () => callQueued('queued') },
    { name: 'batched calls', everyMilliseconds: 250, act: () => callQueued('batched') },
    { name: 'changes to sync', everyMilliseconds: 1000, act: changeCompany },
    { name: 'previews', everyMilliseconds: 2000, act: (turn) => tryEdit('preview', turn, {}) },
    {
      name: 'samples',
      everyMilliseconds: 2000,
      act: (turn) => tryEdit('samples', turn, { block: 'worded' }),
    },
    { name: 'sockets', everyMilliseconds: 1000, act: watchEvents },
  ];
}

export interface Tally {
  name: string;
  turns: number;
  failures: string[];
}

/** One turn at a time, so that a slow machine gets a lighter load and no backlog. */
export async function keepUp(activity: Activity, endsAt: number): Promise<Tally> {
  const tally: Tally = { name: activity.name, turns: 0, failures: [] };
  while (performance.now() < endsAt) {
    const acting = activity.act(tally.turns++).catch((error) => tally.failures.push(`${error}`));
    await Promise.all([acting, sleep(activity.everyMilliseconds)]);
  }
  return tally;
}

async function post(url: string, body: object, headers: object = {}): Promise<string> {
  const response = await fetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...headers },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(REPLY_MILLISECONDS),
  });
  const text = await response.text();
  if (!response.ok) throw new Error(`${url} answered ${response.status}: ${text}`);
  return text;
}
