import { randomBytes, randomUUID } from 'node:crypto';
import type { WebhookTrigger } from '@millrace/flow';
import { Memos } from '@millrace/store/server/memos';
import { changeTopic } from '@millrace/store/server/stamps';
import type { WebhookName } from '@millrace/store/server/webhook-secrets';
import type { ServerCore } from '../services.ts';

const LIFE_MILLISECONDS = 10 * 60_000;
const WAITING = { name: 'capture', milliseconds: LIFE_MILLISECONDS, size: 100 };
/** In characters. */
const RECORDS = { name: 'captured call', milliseconds: LIFE_MILLISECONDS, size: 64 * 2 ** 20 };
/** What a record counts for besides its length. */
const EMPTY_SIZE = 4096;

/** A webhook as its draft has it. */
export interface WantedCall {
  name: WebhookName;
  trigger: Pick<WebhookTrigger, 'auth' | 'bodyMegabytes' | 'methods' | 'origins'>;
  nesting: number;
}

export interface Capture extends WantedCall {
  id: string;
  /** The one-time address. No flow's id starts with `_`. */
  path: string;
  expiresAt: number;
}

/** Editors' requests to see the next call of a webhook, which may come to any server. */
export class Captures {
  /** Both by `keyOf`. */
  readonly #stored: Memos;
  readonly #records: Memos;
  /** A copy of those that are stored, so that a call costs no query. */
  #waiting: Capture[] = [];

  constructor(private readonly core: ServerCore) {
    this.#stored = new Memos(WAITING, core.clock);
    this.#records = new Memos(RECORDS, core.clock);
    core.copies.keep('captures', async () => {
      const stored = await this.#stored.all(core.store.database);
      this.#waiting = stored.map((json) => JSON.parse(json));
    });
  }

  get isAnyWaiting(): boolean {
    return this.#waiting.length > 0;
  }

  async open({ name, nesting, trigger }: WantedCall): Promise<Capture> {
    const { store, clock, copies } = this.core;
    const { auth, bodyMegabytes, methods, origins } = trigger;
    const capture = {
      name,
      nesting,
      trigger: { auth, bodyMegabytes, methods, origins },
      id: randomUUID(),
      path: `/hooks/_capture/${randomBytes(24).toString('base64url')}`,
      expiresAt: clock.now() + LIFE_MILLISECONDS,
    };
    await changeTopic(store.database, 'captures', (transaction) =>
      this.#stored.put(transaction, keyOf(name.flow, capture.id), JSON.stringify(capture)),
    );
    await copies.noteChange();
    return capture;
  }

  at(path: string): Capture | undefined {
    return this.#unexpired().find((capture) => capture.path === path);
  }

  /** The call's record as JSON, null until it has come, and absent once the capture has expired. */
  async recordOf(flow: string, id: string): Promise<string | null | undefined> {
    const { database } = this.core.store;
    // In this order, or one that is filled between the two looks would seem to have expired.
    if ((await this.#stored.get(database, keyOf(flow, id))) !== undefined) return null;
    return this.#records.get(database, keyOf(flow, id));
  }

  /** False if another call came first. */
  async fill(capture: Capture, record: string): Promise<boolean> {
    const { store, copies } = this.core;
    const key = keyOf(capture.name.flow, capture.id);
    const isFirst = await changeTopic(store.database, 'captures', async (transaction) => {
      if ((await this.#stored.take(transaction, key)) === undefined) return false;
      await this.#records.put(transaction, key, record, EMPTY_SIZE + record.length);
      return true;
    });
    await copies.noteChange();
    return isFirst;
  }

  /** Gets every call of every published webhook, while any capture is waiting. */
  async offer({ flow, trigger }: WebhookName, record: string): Promise<void> {
    const isForIt = ({ name }: Capture) => name.flow === flow && name.trigger === trigger;
    const wanting = this.#unexpired().filter(isForIt);
    // The calls just behind this one need not try.
    this.#waiting = this.#waiting.filter((capture) => !isForIt(capture));
    for (const capture of wanting) await this.fill(capture, record);
  }

  #unexpired(): Capture[] {
    this.#waiting = this.#waiting.filter(({ expiresAt }) => expiresAt > this.core.clock.now());
    return this.#waiting;
  }
}

function keyOf(flow: string, id: string): string {
  return JSON.stringify([flow, id]);
}
