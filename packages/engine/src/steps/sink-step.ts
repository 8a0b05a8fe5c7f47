import { DataError, type Sink } from '@millrace/kit';
import type { Item } from '../item.ts';
import { BlockStep } from './block-step.ts';

export class SinkStep extends BlockStep<Sink> {
  protected async process(items: readonly Item[]): Promise<void> {
    const { instance } = this;
    let written = 0;
    for (let at = 0, item = items[0]; item; item = items[++at]) {
      if (this.stage.needsBreath()) await this.stage.breathe(performance.now());
      try {
        const wait = instance.write(item.record, item);
        if (wait instanceof Promise) await wait;
        written++;
        this.tally.last = item.record;
      } catch (error) {
        await this.reject(item, error, { isFatal: !(error instanceof DataError) });
        if (this.isClosed) break;
      }
    }
    this.tally.addSent('out', written);
  }

  /** Its only port is `error`: a full `limit` there is no reason to stop writing. */
  override plan(): void {
    super.plan();
    this.canClose = false;
  }
}
