import type { Repeat, Value } from '@millrace/kit';
import type { Item } from '../item.ts';
import { BodyStep } from './body-step.ts';

export class RepeatStep extends BodyStep<Repeat> {
  override plan(): void {
    super.plan();
    // Passes may have effects, or fail, so none is begun for a record that may not be wanted.
    const { hasLimit, stops, fails } = this.later;
    this.takesSingleRecords ||= hasLimit || stops || fails;
  }

  protected async process(items: readonly Item[]): Promise<void> {
    for (const item of items) {
      await this.#repeat(item);
      if (this.outlet.isDue) await this.settle();
    }
  }

  async #repeat(item: Item): Promise<void> {
    let fed: readonly Value[] = [item.record];
    for (let pass = 0; ; pass++) {
      const trail = this.enter(item, 'pass');
      const hasExited = await this.completeBody(item, trail.visit, async () => {
        for (const record of fed) this.body.add('each', item.child(record, pass, trail));
      });
      const { collected } = trail.visit;
      if (collected.length > 0) fed = collected;
      if (hasExited || this.stage.previewRecords !== undefined)
        return this.leave(item, trail.visit);
      if (this.isClosed) return;

      const latest = item.child(fed.at(-1) ?? null, pass, trail);
      try {
        if (await this.instance.goesOn(latest.record, latest, pass)) continue;
      } catch (error) {
        return this.reject(item, error);
      }
      return this.leave(item, trail.visit);
    }
  }
}
