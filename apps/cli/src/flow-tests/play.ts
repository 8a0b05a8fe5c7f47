import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { executeFlow, type Reject, type RunResult } from '@millrace/engine';
import { availableBlocks } from '@millrace/host/blocks';
import { FolderCatalog } from '@millrace/host/catalog/folder-catalog';
import {
  type Connections,
  localDisk,
  type Pointer,
  type StandIns,
  steadyCatalog,
  withStandIns,
} from '@millrace/kit';
import type { SqlStore } from '@millrace/store';
import { withEmbeddedStore } from '../host.ts';
import { memoryRoute } from './http/memory-route.ts';
import { Script } from './http/script.ts';
import { inIsolation } from './isolation.ts';
import { pointersOf } from './pointers.ts';
import type { FlowTest, TestRun } from './read-test.ts';
import { type Files, Sandbox } from './sandbox.ts';

/** All that one run of a test did. Its connections are open until the next run starts. */
export interface Outcome {
  test: FlowTest;
  run: TestRun;
  index: number;
  result: RunResult;
  rejects: Reject[];
  script: Script;
  filesBefore: Files;
  files: Files;
  pointers: Pointer[];
  sandbox: Sandbox;
  connections: Connections;
}

export interface PlayOptions {
  /** The run whose script is lenient. */
  lenientRun?: number;
  /** Gives whether to go on to the next run. */
  afterRun(outcome: Outcome): Promise<boolean>;
}

/** Makes a test's runs, in turn and in one new sandbox. */
export function play(test: FlowTest, { lenientRun, afterRun }: PlayOptions): Promise<void> {
  return Sandbox.use(test, (sandbox) =>
    withEmbeddedStore(sandbox.home, async (store) => {
      for (const [index, run] of test.runs.entries()) {
        if (index === 0) await sandbox.prepare(test, run.clock);
        await sandbox.prepare(run, run.clock);
        const filesBefore = await sandbox.files();
        const script = new Script(run.http, index === lenientRun);
        const connections = sandbox.openConnections(store);
        const setting = { test, run, index, script, sandbox, connections };
        const goesOn = await isolated(setting, async () => {
          try {
            const { result, rejects } = await execute(setting, store);
            const pointers = await pointersOf(test.flow, store);
            const files = await sandbox.files();
            return await afterRun({ ...setting, result, rejects, pointers, filesBefore, files });
          } finally {
            await connections.close();
          }
        });
        if (!goesOn) return;
      }
    }),
  );
}

type Setting = Pick<Outcome, 'test' | 'run' | 'script' | 'sandbox' | 'connections'>;

function isolated<T>({ test, run, script }: Setting, work: () => Promise<T>): Promise<T> {
  const standIns: StandIns = {
    route: async (url) => memoryRoute(url, (request) => script.answer(request)),
    settingDisk: (path) => localDisk(existsSync(resolve(test.folder, path)) ? test.folder : '.'),
    skipsWaits: true,
  };
  return withStandIns(standIns, () => inIsolation(run.clock, work));
}

async function execute({ test, run, script, sandbox, connections }: Setting, store: SqlStore) {
  const rejects: Reject[] = [];
  const result = await executeFlow(test.flow, {
    blocks: availableBlocks(),
    store,
    connections,
    catalog: steadyCatalog(new FolderCatalog(test.folder, store.catalog)),
    directory: sandbox.directory,
    confinement: sandbox.confinement,
    signal: script.signal,
    inputs: run.inputs,
    record: run.record,
    records: run.records,
    mode: run.full ? 'full' : 'incremental',
    stage: run.stage,
    onReject: (reject) => rejects.push(reject),
  });
  return { result, rejects };
}
