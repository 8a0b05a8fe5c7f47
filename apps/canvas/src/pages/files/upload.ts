import { messageOf } from '@millrace/values';
import { toast } from 'sonner';
import { call } from '../../api/client.ts';
import { refresh } from '../../api/queries.ts';
import { confirm } from '../../ui/confirm.tsx';
import { fileSize } from '../../ui/format.ts';
import type { Entry } from './entries.ts';
import { nameOf, type Place, pathIn } from './place.ts';

/** One at a time, so that each file that would be replaced gets its own question. */
export async function uploadAll(
  files: readonly File[],
  { folder, connection }: Place,
  entries: readonly Entry[],
): Promise<void> {
  for (const file of files) {
    const path = pathIn(folder, file.name);
    const old = entries.find((entry) => entry.path === path && entry.files === undefined);
    if (old) await replace(old, file, connection);
    else await send(file, { path, connection });
  }
}

export async function replace(old: Entry, file: File, connection: string | undefined) {
  const isAgreed = await confirm({
    title: `Replace ${old.name}?`,
    text: `Its ${fileSize(old.size)} are lost for good, and ${file.name} (${fileSize(file.size)}) takes their place.`,
    action: 'Replace',
    isDangerous: true,
  });
  if (isAgreed) await send(file, { path: old.path, connection, overwrite: 'true' });
}

async function send(file: File, query: { path: string; connection?: string; overwrite?: string }) {
  const name = nameOf(query.path);
  const id = toast.loading(`Uploading ${name}…`);
  try {
    await call('PUT /api/files/content', { query }, { upload: file });
    toast.success(`${query.overwrite ? 'Replaced' : 'Uploaded'} ${name}.`, { id });
  } catch (error) {
    toast.error(`${name} was not uploaded. ${messageOf(error)}`, { id });
  }
  await refresh('GET /api/files');
}

/** Opens the browser's own chooser. */
export function pickFiles(multiple: boolean, onPicked: (files: File[]) => void): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple });
  input.onchange = () => onPicked([...(input.files ?? [])]);
  input.click();
}
