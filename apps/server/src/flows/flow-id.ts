import { z } from '@millrace/kit';

/** Windows keeps these names for devices, whatever follows the dot. */
const DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;

/** Safe as a file's name and as a segment of a URL. */
export const flowId = z
  .string()
  .regex(
    /^[A-Za-z0-9][\w.-]{0,99}$/,
    'A flow\'s id is up to 100 letters, digits, "_", "-" and ".", and starts with a letter or a digit.',
  )
  .refine((id) => !DEVICE.test(id), 'Windows cannot keep a file of this name.')
  .refine((id) => !id.endsWith('.json'), 'A flow\'s id is its file\'s name without ".flow.json".');
