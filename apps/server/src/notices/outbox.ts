import { hash } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { recipientSchema } from '@millrace/flow';
import { messageOf } from '@millrace/kit';
import {
  firstWaiting,
  type Lane,
  noteTry,
  removeEndedNotices,
  type TryOutcome,
  waitingLanes,
} from '@millrace/store/server/outbox';
import type { NoticeRow } from '@millrace/store/server/schedule-tables';
import { lookAgain } from '../cluster/look-again.ts';
import { TAKEN, unlessTaken } from '../cluster/one-server.ts';
import { AT_ONCE, Chore, NEVER } from '../schedules/chore.ts';
import type { Core } from '../services.ts';
import { noticeSchema } from './notice.ts';
import { send } from './send.ts';
import { RefusedNotice } from './sending.ts';

const HOUR = 3_600_000;
const FIRST_WAIT = 10_000;
const LONGEST_WAIT = HOUR / 2;
const GIVE_UP_HOURS = 24;
const KEPT_MILLISECONDS = 30 * 24 * HOUR;
const REMOVED_AT_ONCE = 500;
const LOOK_SECONDS = 2;
/** A send that is cut off may have arrived, and is repeated after the next start. */
const STOP_GRACE_MILLISECONDS = 2000;

export function readNotice(row: NoticeRow) {
  return {
    recipient: recipientSchema.parse(JSON.parse(row.recipient)),
    notice: noticeSchema.parse(JSON.parse(row.notice)),
  };
}

/**
 * Delivers stored notices. Each lane goes at its own pace, so a dead host holds up no other. One
 * server at a time sends in a lane.
 */
export class Outbox {
  readonly #lanes = new Map<string, Chore>();
  readonly #cutOff = new AbortController();
  readonly #tidying: Chore;
  /** Finds the lanes that other servers have filled, or left by dying. */
  readonly #finding: Chore;
  #stopLooking: (() => void) | undefined;

  constructor(private readonly core: Core) {
    // Each send in progress listens.
    setMaxListeners(0, this.#cutOff.signal);
    this.#tidying = new Chore(core, 'remove old notices', () => this.#tidy());
    this.#finding = new Chore(core, 'look for waiting notices', () => this.#wakeWaiting());
  }

  async start(): Promise<void> {
    await this.#wakeWaiting();
    this.#stopLooking = lookAgain(this.core, () => this.#finding.start(), LOOK_SECONDS);
    this.#tidying.start();
  }

  /** Call it once the store has a new notice in the lane. */
  wake(lane: Lane): void {
    const key = nameOf(lane);
    const chore =
      this.#lanes.get(key) ?? new Chore(this.core, 'deliver a notice', () => this.#deliver(lane));
    this.#lanes.set(key, chore);
    chore.start();
  }

  async settled(): Promise<void> {
    await Promise.all(this.#chores().map((chore) => chore.settled()));
  }

  async stop(): Promise<void> {
    this.#stopLooking?.();
    await this.#finding.stop();
    const timer = setTimeout(() => this.#cutOff.abort(), STOP_GRACE_MILLISECONDS);
    await Promise.all(this.#chores().map((chore) => chore.stop()));
    clearTimeout(timer);
  }

  #chores(): Chore[] {
    return [this.#tidying, ...this.#lanes.values()];
  }

  async #wakeWaiting(): Promise<number> {
    for (const lane of await waitingLanes(this.core.store.database)) this.wake(lane);
    return NEVER;
  }

  async #deliver(lane: Lane): Promise<number> {
    // The first look spares a claim. Only the second counts, as another server may have just sent it.
    const dueAt = await this.#ifDue(lane, () =>
      unlessTaken(this.core.store, nameOf(lane), () => this.#ifDue(lane, (row) => this.#try(row))),
    );
    return dueAt === TAKEN ? NEVER : dueAt;
  }

  /** Otherwise it gives the time at which the lane's first notice is due. */
  async #ifDue<T>(lane: Lane, work: (row: NoticeRow) => Promise<T>): Promise<T | number> {
    const { store, clock } = this.core;
    const row = await firstWaiting(store.database, lane);
    if (!row) return NEVER;
    if (row.tries > 0 && row.due_at !== null && row.due_at > clock.now()) return row.due_at;
    return work(row);
  }

  async #try(row: NoticeRow): Promise<number> {
    const { store, clock } = this.core;
    const { signal } = this.#cutOff;
    const { recipient, notice } = readNotice(row);
    const tries = row.tries + 1;
    let outcome: TryOutcome;
    try {
      await send(recipient, { id: row.id, notice, at: row.created_at, signal }, this.core);
      outcome = { status: 'sent', tries, error: null, due_at: null, ended_at: clock.now() };
    } catch (error) {
      if (signal.aborted) return NEVER;
      outcome = { tries, ...this.#afterFailure(row, error) };
      const facts = { flow: row.flow, notice: row.id, status: outcome.status, tries };
      this.core.log.warn(facts, `A notice was not delivered. ${outcome.error}`);
    }
    await noteTry(store.database, row.id, outcome);
    return outcome.due_at ?? AT_ONCE;
  }

  #afterFailure(row: NoticeRow, cause: unknown): Omit<TryOutcome, 'tries'> {
    const now = this.core.clock.now();
    const error = messageOf(cause);
    const failed = { status: 'failed', due_at: null, ended_at: now } as const;
    if (cause instanceof RefusedNotice) return { ...failed, error };
    if (now >= row.created_at + GIVE_UP_HOURS * HOUR) {
      return { ...failed, error: `Gave up after ${GIVE_UP_HOURS} hours. ${error}` };
    }
    const wait = Math.min(FIRST_WAIT * 2 ** row.tries, LONGEST_WAIT);
    return { status: 'waiting', error, due_at: now + wait, ended_at: null };
  }

  async #tidy(): Promise<number> {
    const { store, clock } = this.core;
    const before = clock.now() - KEPT_MILLISECONDS;
    const removed = await removeEndedNotices(store.database, before, REMOVED_AT_ONCE);
    return removed === REMOVED_AT_ONCE ? AT_ONCE : clock.now() + HOUR;
  }
}

/** A recipient's address may be long, and may hold a secret. */
function nameOf({ flow, recipient }: Lane): string {
  return `notices of ${flow} for ${hash('sha256', recipient)}`;
}
