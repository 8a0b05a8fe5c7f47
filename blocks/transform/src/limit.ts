import { defineBlock, excerpt, FatalError, send, setting, z } from '@millrace/kit';

export const limit = defineBlock({
  type: 'limit',
  kind: 'transform',
  title: 'Limit',
  family: 'Shaping',
  icon: 'scissors',
  description:
    'Passes on the first records of the run. Once it has them, the blocks that feed only it stop.',
  settings: z.strictObject({
    count: setting.formula().describe('How many records to pass on.'),
    skip: z.int().min(0).default(0).describe('How many to leave out before those.'),
  }),
  example: { count: 100 },
  traits: () => ({
    exit: 'limit',
    columns: 'same',
    perRun: ['count'],
    refusesIncremental:
      'Its pointer would move past the records that a limit leaves out. Use --from and --to instead.',
  }),
  summary: ({ count, skip }) =>
    skip > 0 ? `Skip ${skip}, then take ${count.source}` : `The first ${count.source}`,
  async start(settings, { scope }) {
    const count = await settings.count.evaluate(undefined, scope);
    if (typeof count !== 'number' || !Number.isInteger(count) || count < 0) {
      throw new FatalError(`"count" must be a whole number from 0 up, but is ${excerpt(count)}.`);
    }
    let seen = 0;
    return {
      each: (record) => (seen++ < settings.skip ? undefined : send(record)),
      isFull: () => seen >= settings.skip + count,
      snapshot: () => seen,
      restore(state) {
        seen = z.number().parse(state);
      },
    };
  },
});
