import { fileBlocks } from '@millrace/blocks-files';
import { logicBlocks } from '@millrace/blocks-logic';
import { transformBlocks } from '@millrace/blocks-transform';
import type { Block } from '@millrace/kit';

/** What nearly every flow has some of. */
export const everydayBlocks: readonly Block[] = [...fileBlocks, ...transformBlocks, ...logicBlocks];
