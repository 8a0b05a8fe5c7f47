import { salesFiles } from '../fixtures.ts';
import type { Job } from '../job.ts';
import { scripted } from './scripted.ts';

/** Each script drives the same sandbox by hand, so the ratio is the block's own cost. */
export const codeJobs: readonly Job[] = ['template', 'code'].map((name) =>
  scripted(name, 200_000, salesFiles, 'out/sales.jsonl'),
);
