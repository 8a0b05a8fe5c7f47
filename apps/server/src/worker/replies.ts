import type { StageReport } from '@millrace/engine';
import type { CallReply } from '@millrace/kit';
import type { Flow } from './flow-cache.ts';
import type { WorkerHost } from './host.ts';

/** Works out a run's answer from its stages as they end, and sends it as soon as it is known. */
export class Replies {
  saved = Promise.resolve();
  readonly #awaited: Set<string>;
  #stagesLeft: number;
  #answer: CallReply | 'none' | 'failed' | undefined;
  #isSent = false;
  #hasFailure = false;
  /** A stage found its output in use, so the run may yet be tried again. */
  #isHeldUp = false;

  constructor(
    private readonly id: string,
    { stages }: Flow,
    private readonly host: WorkerHost,
  ) {
    const responding = stages.filter(({ nodes }) => nodes.some(({ traits }) => traits.responds));
    this.#awaited = new Set(responding.map((stage) => stage.id));
    this.#stagesLeft = stages.length;
  }

  note({ id, status, reply, error }: StageReport): void {
    this.#stagesLeft--;
    this.#hasFailure ||= status === 'failed' || status === 'cancelled';
    this.#isHeldUp ||= error?.heldBy !== undefined;
    if (!this.#awaited.delete(id) || this.#answer) return;
    if (reply) {
      this.saved = this.host.queue.keepReply(this.id, reply);
      // `beforeEnd` is the one to fail.
      this.saved.catch(() => undefined);
      this.#answer = reply;
    } else if (this.#awaited.size === 0 && !this.#isHeldUp) {
      this.#answer = this.#hasFailure ? 'failed' : 'none';
    }
    // With no stage left, a caller loses nothing by waiting until the run is recorded as ended.
    if (this.#stagesLeft > 0) this.send();
  }

  send(): void {
    if (this.#answer && !this.#isSent) {
      this.host.report({ type: 'reply', id: this.id, reply: this.#answer });
      this.#isSent = true;
    }
  }
}
