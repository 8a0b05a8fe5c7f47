import { httpBlocks } from '@millrace/blocks-http';
import type { Block } from '@millrace/kit';
import { everydayBlocks } from './everyday-blocks.ts';

/** Enough for a flow that calls an API. */
export const apiBlocks: readonly Block[] = [...everydayBlocks, ...httpBlocks];
