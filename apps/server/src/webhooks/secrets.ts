import { randomBytes } from 'node:crypto';
import {
  StoredWebhookSecrets,
  type WebhookName,
  type WebhookSecret,
} from '@millrace/store/server/webhook-secrets';
import type { ServerCore } from '../services.ts';

/** Hex digits are safe in a URL, and are also base64, which Standard Webhooks asks for. */
export function newSecret(): string {
  return `whsec_${randomBytes(32).toString('hex')}`;
}

/** Webhooks' secrets, kept in memory once read so that a call costs no query. */
export class Secrets {
  readonly #stored: StoredWebhookSecrets;
  readonly #known = new Map<string, Map<string, Promise<WebhookSecret | undefined>>>();

  constructor(private readonly core: ServerCore) {
    this.#stored = new StoredWebhookSecrets(core.store);
    core.copies.keep('webhook secrets', () => this.#known.clear());
  }

  /** The secrets that work now. There is none until someone has asked for one or set one. */
  async accepted(name: WebhookName): Promise<string[]> {
    const found = await this.#read(name);
    if (!found) return [];
    const { secret, previous } = found;
    return previous && this.#isAhead(previous.until) ? [secret, previous.secret] : [secret];
  }

  /** Makes the secret if there is none. */
  async reveal(name: WebhookName): Promise<string> {
    await this.#stored.add(name, { secret: newSecret(), changedAt: this.#timeIn(0) });
    await this.core.copies.noteChange();
    const found = await this.#read(name);
    if (!found) throw new Error(`The flow "${name.flow}" was deleted.`);
    return found.secret;
  }

  async replace(name: WebhookName, secret: string, keepOldMinutes: number): Promise<void> {
    // An old secret that cannot be opened would make the new one unreadable too.
    const keepsOld = keepOldMinutes > 0 && (await this.#read(name).catch(() => undefined));
    const previousUntil = keepsOld ? this.#timeIn(keepOldMinutes) : undefined;
    await this.#stored.replace(name, { secret, changedAt: this.#timeIn(0), previousUntil });
    await this.core.copies.noteChange();
  }

  /** When each of a flow's secrets was set, by trigger. */
  async timesOf(flow: string) {
    const rows = await this.#stored.timesOf(flow);
    return new Map(
      rows.map(({ trigger, changedAt, previousUntil: until }) => [
        trigger,
        { changedAt, oldWorksUntil: until && this.#isAhead(until) ? until : null },
      ]),
    );
  }

  #read(name: WebhookName): Promise<WebhookSecret | undefined> {
    const known = this.#known.get(name.flow)?.get(name.trigger);
    if (known) return known;
    const reading = this.#stored.read(name);
    this.#known.set(name.flow, new Map(this.#known.get(name.flow)).set(name.trigger, reading));
    // The caller gets the failure, and the next one tries again.
    reading.catch(() => this.#known.delete(name.flow));
    return reading;
  }

  #isAhead(time: string): boolean {
    return Date.parse(time) > this.core.clock.now();
  }

  #timeIn(minutes: number): string {
    return new Date(this.core.clock.now() + minutes * 60_000).toISOString();
  }
}
