/* Pieces of records on their way between machines, as compressed and encrypted text. */
import { promisify } from 'node:util';
import { constants, deflate, inflate } from 'node:zlib';
import { textOf } from '@millrace/kit';
import type { Vault } from './vault.ts';

export async function sealChunk(vault: Vault, label: string, chunk: Buffer | string) {
  const packed = await promisify(deflate)(chunk, { level: constants.Z_BEST_SPEED });
  return vault.seal(label, packed.toString('base64'));
}

export function openChunk(vault: Vault, label: string, sealed: string): Promise<Buffer> {
  const packed = textOf(vault.open(label, sealed, 'give every worker the same key'));
  return promisify(inflate)(Buffer.from(packed, 'base64'));
}
