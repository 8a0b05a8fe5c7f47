import type { Item } from './item.ts';

/** The records that a step is about to send, by port. */
export class Batch {
  readonly shares = new Map<string, Item[]>();
  /** All of them in order, with their ports. Filled only if `keepsOrder`. */
  readonly items: Item[] = [];
  readonly ports: string[] = [];
  size = 0;
  textLength = 0;
  #port: string | undefined;
  #share: Item[] = [];

  constructor(private readonly keepsOrder: boolean) {}

  add(port: string, item: Item): void {
    if (port !== this.#port) this.#turnTo(port);
    this.#share.push(item);
    this.size++;
    if (!this.keepsOrder) return;
    this.items.push(item);
    this.ports.push(port);
  }

  #turnTo(port: string): void {
    const share = this.shares.get(port);
    this.#port = port;
    this.#share = share ?? [];
    if (!share) this.shares.set(port, this.#share);
  }
}
