import { z } from 'zod';

/** What every trigger has. */
export const startShape = {
  mode: z
    .enum(['incremental', 'full'])
    .default('incremental')
    .describe('The kind of run that it starts.')
    .meta({ title: 'Kind of run' }),
  disabled: z.boolean().default(false).describe('Turns this trigger off.'),
};
