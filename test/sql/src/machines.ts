/* Machines with homes and files folders of their own, on one shared store. */
import { fileBlocks } from '@millrace/blocks-files';
import { sqlBlocks } from '@millrace/blocks-sql';
import { openConnections } from '@millrace/host';
import type { Store } from '@millrace/kit';
import { openStore, type SqlStore, sharedDatabaseIn } from '@millrace/store';
import { SqlQueue } from '@millrace/store/server/queue';
import { runBlocks, type TestOptions, temporaryFolder } from '@millrace/testing';
import { onTestFinished } from 'vitest';

type Variables = Record<string, string>;

/** Awaited after each step that a run takes in the store, the checks of its fence among them. */
type AfterStep = (step: string) => unknown;

export class Machine {
  readonly directory = temporaryFolder();
  readonly #queue: SqlQueue;
  #closing: Promise<void> | undefined;

  private constructor(
    readonly store: SqlStore,
    private readonly variables: Variables,
  ) {
    this.#queue = new SqlQueue(store.database, store.presence);
    onTestFinished(() => this.die());
  }

  static async start(variables: Variables, home = temporaryFolder()): Promise<Machine> {
    return new Machine(await openStore(home, sharedDatabaseIn(variables)), variables);
  }

  die(): Promise<void> {
    this.#closing ??= this.store.close();
    return this.#closing;
  }

  /** Takes a run from whoever has it, as a worker does when it is delivered again. */
  async take(id: string) {
    const run = { id, flow: 'test' };
    await this.#queue.putBack(run);
    const claimed = await this.#queue.claim(run);
    if (!claimed) throw new Error(`The run ${id} is not there to be taken.`);
    return { id, originId: id, trigger: 'manual', tries: claimed.tries };
  }

  async run(blocks: Record<string, unknown>, options: TestOptions, afterStep?: AfterStep) {
    const connections = openConnections(this.store, this.variables);
    return runBlocks(blocks, {
      store: afterStep ? watched(this.store, afterStep) : this.store,
      directory: this.directory,
      checkpointSeconds: 0,
      connections,
      ...options,
      blocks: [...fileBlocks, ...sqlBlocks, ...(options.blocks ?? [])],
    }).finally(() => connections.close());
  }
}

function watched(store: SqlStore, afterStep: AfterStep): Store {
  const stepsOf = <Part extends object>(part: Part, names: string[]): Part =>
    new Proxy(part, {
      get(_part, name) {
        const member: unknown = Reflect.get(part, name);
        if (typeof member !== 'function') return member;
        if (!names.includes(String(name))) return member.bind(part);
        return async (...given: unknown[]) => {
          const result: unknown = await member.apply(part, given);
          await afterStep(String(name));
          return result;
        };
      },
    });
  return {
    ...store,
    stateOf: (key) => store.stateOf(key),
    folderOf: (id) => store.folderOf(id),
    fencedFor(run, onTakenOver) {
      const { runs, attempts, carrier, ...rest } = store.fencedFor(run, onTakenOver);
      return stepsOf(
        {
          ...rest,
          runs: stepsOf(runs, ['begin']),
          attempts: stepsOf(attempts, ['save', 'stage', 'advance']),
          ...(carrier && { carrier: stepsOf(carrier, ['carry']) }),
        },
        ['checkFence'],
      );
    },
  };
}
