import { codeBlocks } from '@millrace/blocks-code';
import { conformBlocks } from '@millrace/blocks-conform';
import { listBlocks } from '@millrace/blocks-lists';
import { sqlBlocks } from '@millrace/blocks-sql';
import type { Block } from '@millrace/kit';
import { apiBlocks } from './api-blocks.ts';

/** Enough for a data load that uses no connector. */
export const loadingBlocks: readonly Block[] = [
  ...apiBlocks,
  ...sqlBlocks,
  ...conformBlocks,
  ...listBlocks,
  ...codeBlocks,
];
