import { readdir, readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { WrongCall } from '@millrace/host';
import { codeOf, messageOf } from '@millrace/kit';
import { flowId } from './flow-id.ts';

export const FLOW_SUFFIX = '.flow.json';

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file or folder.',
  ENOTDIR: 'it is not a folder.',
  EISDIR: 'it is a folder.',
  EACCES: 'permission is denied.',
  ERR_ENCODING_INVALID_ENCODED_DATA: 'it is not UTF-8 text. Save it as UTF-8.',
};

export interface FlowFile {
  path: string;
  id: string;
  /** Every byte of it, a byte-order mark too. */
  text: string;
}

/** The flow files in a folder itself. Hidden ones are what editors and macOS leave behind. */
export async function flowPathsIn(folder: string): Promise<string[]> {
  const names = await readdir(folder).catch((error) => {
    throw cannotRead(folder, error);
  });
  return names
    .filter((name) => name.endsWith(FLOW_SUFFIX) && !name.startsWith('.'))
    .sort()
    .map((name) => join(folder, name));
}

export async function readFlowFile(path: string): Promise<FlowFile> {
  if (!path.endsWith(FLOW_SUFFIX)) {
    throw new WrongCall(`${path} is not a flow's file, whose name ends in ${FLOW_SUFFIX}.`);
  }
  const id = basename(path, FLOW_SUFFIX);
  const [issue] = flowId.safeParse(id).error?.issues ?? [];
  if (issue) throw new WrongCall(`Rename ${path}. ${issue.message}`);
  try {
    const decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });
    return { path, id, text: decoder.decode(await readFile(path)) };
  } catch (error) {
    throw cannotRead(path, error);
  }
}

function cannotRead(path: string, error: unknown): WrongCall {
  return new WrongCall(`Cannot read ${path}: ${CAUSES[codeOf(error)] ?? messageOf(error)}`);
}
