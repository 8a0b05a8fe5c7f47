import { setTimeout as sleep } from 'node:timers/promises';
import { hasRunsToFollowUp, takeEndedRuns } from '@millrace/store/server/follow-ups';
import { lookAgain } from '../cluster/look-again.ts';
import { hasEnded, type RunChange } from '../events.ts';
import { AT_ONCE, Chore } from '../schedules/chore.ts';
import type { ServerCore, Services } from '../services.ts';
import { startFollowers } from './followers.ts';
import { tellOfRuns, tellOfSilences } from './health.ts';
import { Outbox } from './outbox.ts';
import { Round } from './round.ts';

const RUNS_IN_A_ROUND = 50;
/** Runs can end thousands of times a second, and each round costs a write to the disk. */
const REST_MILLISECONDS = 20;
/** In a shared store a round also holds up every other process's writes. */
const SHARED_REST_MILLISECONDS = 200;

/** Acts on each run that has ended, exactly once: queues its notices, and the flows after it. */
export class FollowUps {
  readonly #chore: Chore;
  readonly #outbox: Outbox;
  #silenceDueAt = AT_ONCE;
  #haveWatchesChanged = false;
  #stopsOfLooking: (() => void)[] = [];

  constructor(private readonly services: ServerCore & Pick<Services, 'flows'>) {
    this.#chore = new Chore(services, 'follow up on runs', () => this.#step());
    this.#outbox = new Outbox(services);
  }

  async start(): Promise<void> {
    const { events, store } = this.services;
    await this.#outbox.start();
    this.#stopsOfLooking = [
      lookAgain(this.services, this.#wake),
      // A server that saw a silence end, and so knew that another could follow, may have died.
      lookAgain(this.services, this.#onFlow, store.shared?.leaseSeconds),
    ];
    events.on('run', this.#onRun).on('directRuns', this.#wake).on('flow', this.#onFlow);
    this.#chore.start();
  }

  /** Resolves once all that is due has been queued, and each notice due has had its try. */
  async settled(): Promise<void> {
    await this.#chore.settled();
    await this.#outbox.settled();
  }

  async stop(): Promise<void> {
    const { events } = this.services;
    events.off('run', this.#onRun).off('directRuns', this.#wake).off('flow', this.#onFlow);
    for (const stopLooking of this.#stopsOfLooking) stopLooking();
    await this.#chore.stop();
    await this.#outbox.stop();
  }

  readonly #wake = (): void => this.#chore.wake();

  readonly #onRun = ({ status }: RunChange): void => {
    if (hasEnded(status)) this.#wake();
  };

  readonly #onFlow = (): void => {
    this.#haveWatchesChanged = true;
    this.#wake();
  };

  async #step(): Promise<number> {
    const { clock, flows, store } = this.services;
    const mayHaveRuns = !store.shared || (await hasRunsToFollowUp(store.database));
    const taken = mayHaveRuns ? await this.#inRound((round) => this.#followUp(round)) : 0;
    // A success that is still to be seen would make a silence untrue.
    if (taken === RUNS_IN_A_ROUND) return AT_ONCE;

    if (this.#haveWatchesChanged) this.#silenceDueAt = AT_ONCE;
    this.#haveWatchesChanged = false;
    if (this.#silenceDueAt <= clock.now()) {
      this.#silenceDueAt = await this.#inRound((round) => tellOfSilences(round, flows));
    }
    await sleep(store.shared ? SHARED_REST_MILLISECONDS : REST_MILLISECONDS);
    return this.#silenceDueAt;
  }

  async #followUp(round: Round): Promise<number> {
    const { flows } = this.services;
    const taken = await takeEndedRuns(round.transaction, RUNS_IN_A_ROUND);
    const runs = taken.filter(({ status }) => status !== 'cancelled');
    for (const run of runs) await startFollowers(round, flows, run);
    if (await tellOfRuns(round, flows, runs)) this.#haveWatchesChanged = true;
    return taken.length;
  }

  async #inRound<T>(work: (round: Round) => Promise<T>): Promise<T> {
    const { store, copies, clock, events, url } = this.services;
    const { round, result } = await copies.basedOn('flows', (requireCurrent) =>
      store.database.transaction().execute(async (transaction) => {
        await requireCurrent(transaction);
        const round = new Round(transaction, clock.now(), url());
        return { round, result: await work(round) };
      }),
    );
    for (const run of round.runs) events.emit('run', run);
    for (const lane of round.lanes) this.#outbox.wake(lane);
    return result;
  }
}
