import { sheetsBlocks } from '@millrace/blocks-google/sheets';
import { hubspotBlocks } from '@millrace/blocks-hubspot';
import { marketoBlocks } from '@millrace/blocks-marketo';
import { notifyBlocks } from '@millrace/blocks-notify';
import { qlikBlocks } from '@millrace/blocks-qlik';
import { salesforceBlocks } from '@millrace/blocks-salesforce';
import type { Block } from '@millrace/kit';
import { loadingBlocks } from './loading-blocks.ts';

/** The palette and the reference begin with these, and the connectors follow. */
const LEADING_FAMILIES = ['HTTP', 'Files', 'Databases', 'Shaping', 'Lists', 'Logic', 'Pointers'];

function placeOf({ family }: Block): number {
  const place = LEADING_FAMILIES.indexOf(family);
  return place === -1 ? LEADING_FAMILIES.length : place;
}

export const builtInBlocks: readonly Block[] = [
  ...loadingBlocks,
  ...hubspotBlocks,
  ...salesforceBlocks,
  ...marketoBlocks,
  ...sheetsBlocks,
  ...qlikBlocks,
  ...notifyBlocks,
].sort((a, b) => placeOf(a) - placeOf(b));
