import { defineBlock, exitLoop, z } from '@millrace/kit';

export const exitLoopBlock = defineBlock({
  type: 'loop.exit',
  kind: 'transform',
  title: 'Exit loop',
  family: 'Logic',
  icon: 'log-out',
  description: 'Leaves the nearest `loop` or `repeat`, which goes on to its `out` port.',
  settings: z.strictObject({}),
  stateless: true,
  traits: () => ({ outputs: [], exit: 'loop' }),
  summary: () => 'Leave the nearest loop',
  start: () => ({ each: exitLoop }),
});
