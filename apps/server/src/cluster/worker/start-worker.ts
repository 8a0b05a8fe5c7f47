import { mkdirSync } from 'node:fs';
import { openStore, type SharedDatabase } from '@millrace/store';
import type { Logger } from 'pino';
import { systemClock } from '../../clock.ts';
import { Events } from '../../events.ts';
import type { RunSettings } from '../../settings.ts';
import { joinPeers, NO_PEERS } from '../peers.ts';
import { tellEvents } from '../share-events.ts';
import { ClusterRunner } from './cluster-runner.ts';

export interface StartedWorker {
  /** Takes no new work, gives runs `drainSeconds` to end, and hands back the rest. */
  close(): Promise<void>;
}

/** A process that only takes runs. */
export async function startWorker(
  settings: RunSettings,
  shared: SharedDatabase,
  log: Logger,
): Promise<StartedWorker> {
  const store = await openStore(settings.home, shared);
  let peers = NO_PEERS;
  let runner: ClusterRunner | undefined;
  async function close(): Promise<void> {
    await runner?.stop();
    await peers.close();
    await store.close();
  }

  try {
    mkdirSync(settings.files, { recursive: true });
    const events = new Events().setMaxListeners(0);
    peers = await joinPeers(shared, 'worker', log);
    tellEvents(events, peers);
    const core = { settings, store, log, events, peers, clock: systemClock };
    runner = new ClusterRunner(core, shared, 'worker');
    await runner.start();
    return { close };
  } catch (error) {
    await close();
    throw error;
  }
}
