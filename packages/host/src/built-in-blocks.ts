import { fileBlocks } from '@millrace/blocks-files';
import { httpBlocks } from '@millrace/blocks-http';
import { logicBlocks } from '@millrace/blocks-logic';
import { transformBlocks } from '@millrace/blocks-transform';
import type { Block } from '@millrace/kit';

export const builtInBlocks: readonly Block[] = [
  ...httpBlocks,
  ...fileBlocks,
  ...transformBlocks,
  ...logicBlocks,
];
