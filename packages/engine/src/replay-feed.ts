import { itemOf } from './rejects.ts';
import type { StageServices } from './stage-services.ts';
import type { Step } from './steps/step.ts';

/** In a replay, sends each kept reject to the block that rejected it. */
export async function feedRejects(
  steps: readonly Step[],
  { run, journal }: StageServices,
): Promise<void> {
  const { replay, store } = run.options;
  if (!replay) return;
  // A sub-flow's return shares the id of its call, and comes later.
  const entries = new Map(
    steps
      .slice(1)
      .toReversed()
      .map((step) => [step.node.id, step]),
  );

  for await (const page of store.rejects.pages(run.ids.choosing(replay.filter))) {
    const rejects = page
      .map((reject) => run.ids.showing(reject))
      .filter(({ block, surroundings }) => entries.has(block) && surroundings !== null);
    for (let start = 0, end = 1; start < rejects.length; start = end++) {
      const block = rejects[start]?.block ?? '';
      while (rejects[end]?.block === block) end++;
      const items = rejects.slice(start, end).map((reject) => itemOf(reject, run));
      await entries.get(block)?.receive(items);
    }
    journal.staged.replayed.push(...rejects.map(({ id }) => id));
    await journal.spillIfLarge();
  }
}
