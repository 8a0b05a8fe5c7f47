import type { StageReport } from '@millrace/engine';
import type { RunAnswer } from '@millrace/store/server/call-replies';
import type { ClaimedRun } from '@millrace/store/server/queue';
import type { Flow } from './flow-cache.ts';
import type { WorkerHost } from './host.ts';

/** Works out a run's answer from its stages as they end, and sends it as soon as it is known. */
export class Replies {
  saved = Promise.resolve();
  readonly #awaited: Set<string>;
  #stagesLeft: number;
  #answer: RunAnswer | undefined;
  #isSent = false;
  #hasFailure = false;
  /** A stage found its output in use, so the run may yet be tried again. */
  #isHeldUp = false;

  constructor(
    private readonly run: ClaimedRun,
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
    if (!reply && (this.#awaited.size > 0 || this.#isHeldUp)) return;
    this.#answer = reply ?? (this.#hasFailure ? 'failed' : 'none');
    const { queue, store } = this.host;
    if (reply || store.shared) this.saved = queue.keepReply(this.run, this.#answer);
    // `beforeEnd` is the one to fail.
    const saving = this.saved.catch(() => undefined);
    // With no stage left, a caller loses nothing by waiting until the run is recorded as ended.
    if (this.#stagesLeft === 0) return;
    if (reply) this.send();
    // A server looks in a shared store before it believes that there is no reply.
    else void saving.then(() => this.send());
  }

  send(): void {
    if (this.#answer && !this.#isSent) {
      this.host.report({ type: 'reply', id: this.run.id, reply: this.#answer });
      this.#isSent = true;
    }
  }
}
