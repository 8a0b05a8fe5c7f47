import { randomBytes, randomUUID } from 'node:crypto';
import type { WebhookTrigger } from '@millrace/flow';
import type { WebhookName } from '@millrace/store/server/webhook-secrets';
import { BoundedCache } from '../bounded-cache.ts';
import type { Clock } from '../clock.ts';

const LIFE_MILLISECONDS = 10 * 60_000;
const MOST_WAITING = 100;
const MOST_CHARACTERS = 64 * 2 ** 20;
/** What a capture counts for before it has a record. */
const EMPTY_SIZE = 4096;

/** A webhook as its draft has it. */
export interface WantedCall {
  name: WebhookName;
  trigger: WebhookTrigger;
  nesting: number;
}

export interface Capture extends WantedCall {
  id: string;
  /** The one-time address. No flow's id starts with `_`. */
  path: string;
  expiresAt: number;
}

/** Editors' requests to see the next call of a webhook. They are held in memory only. */
export class Captures {
  /** By path, the oldest first. */
  readonly #waiting = new Map<string, Capture>();
  readonly #results: BoundedCache<{ flow: string; record: string | null }>;

  constructor(private readonly clock: Clock) {
    this.#results = new BoundedCache(
      { size: MOST_CHARACTERS, milliseconds: LIFE_MILLISECONDS },
      clock,
    );
  }

  open(wanted: WantedCall): Capture {
    const path = `/hooks/_capture/${randomBytes(24).toString('base64url')}`;
    const expiresAt = this.clock.now() + LIFE_MILLISECONDS;
    const capture = { ...wanted, id: randomUUID(), path, expiresAt };
    const [oldest] = this.#waiting.keys();
    if (oldest && this.#waiting.size >= MOST_WAITING) this.#waiting.delete(oldest);
    this.#waiting.set(path, capture);
    this.#results.set(capture.id, { flow: wanted.name.flow, record: null }, EMPTY_SIZE);
    return capture;
  }

  at(path: string): Capture | undefined {
    this.#dropExpired();
    return this.#waiting.get(path);
  }

  /** The call's record as JSON, null until it has come, and absent once the capture has expired. */
  recordOf(flow: string, id: string): string | null | undefined {
    const result = this.#results.get(id);
    return result?.flow === flow ? result.record : undefined;
  }

  /** False if another call came first. */
  fill({ id, path, name }: Capture, record: string): boolean {
    if (!this.#waiting.delete(path)) return false;
    this.#results.set(id, { flow: name.flow, record }, EMPTY_SIZE + record.length);
    return true;
  }

  /** Gets every call of every published webhook. */
  offer({ flow, trigger }: WebhookName, record: string): void {
    if (this.#waiting.size === 0) return;
    this.#dropExpired();
    for (const capture of this.#waiting.values()) {
      if (capture.name.flow === flow && capture.name.trigger === trigger)
        this.fill(capture, record);
    }
  }

  #dropExpired(): void {
    for (const [path, { expiresAt }] of this.#waiting) {
      if (expiresAt > this.clock.now()) return;
      this.#waiting.delete(path);
    }
  }
}
