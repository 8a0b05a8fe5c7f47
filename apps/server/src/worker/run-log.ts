import type { LogEntry } from '@millrace/engine';
import type { RunLogRow } from '@millrace/store/server/queue-tables';
import type { WorkerHost } from './host.ts';

/** A block that logs each of a million records must not crowd out the others, nor fill the disk. */
const MOST_PER_BLOCK = 1000;
const LONGEST_MESSAGE = 4000;
const CUT_SHORT = `It logged more than ${MOST_PER_BLOCK} lines. The rest are not kept.`;

/** Gathers a run's lines until `save`. */
export class RunLog {
  readonly #counts = new Map<string, number>();
  #unsaved: Omit<RunLogRow, 'line'>[] = [];
  #saving = Promise.resolve();

  constructor(
    private readonly runId: string,
    private readonly host: WorkerHost,
  ) {}

  add({ stage, block, level, message }: LogEntry): void {
    const count = (this.#counts.get(block) ?? 0) + 1;
    if (count > MOST_PER_BLOCK + 1) return;
    this.#counts.set(block, count);
    const line =
      count > MOST_PER_BLOCK
        ? ({ level: 'warn', message: CUT_SHORT } as const)
        : { level, message: message.slice(0, LONGEST_MESSAGE) };
    const logged_at = new Date().toISOString();
    this.#unsaved.push({ run_id: this.runId, logged_at, stage, block, ...line });
  }

  /** Never fails: lines that the store will not take now wait for the next call. */
  save(): Promise<void> {
    this.#saving = this.#saving.then(async () => {
      const lines = this.#unsaved.splice(0);
      if (lines.length === 0) return;
      try {
        const before = await this.host.queue.linesLogged(this.runId);
        await this.host.queue.addLogLines(
          lines.map((line, at) => ({ ...line, line: before + at + 1 })),
        );
        this.host.report({ type: 'logged', id: this.runId });
      } catch {
        this.#unsaved = [...lines, ...this.#unsaved];
      }
    });
    return this.#saving;
  }
}
