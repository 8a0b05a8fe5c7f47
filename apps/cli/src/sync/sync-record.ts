import { hash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { WrongCall } from '@millrace/host';
import { codeOf, messageOf, z } from '@millrace/kit';
import { replaceFile } from './replace-file.ts';

const FILE_NAME = '.millrace-sync.json';

/** A digest for each flow, under each server's address. */
const recordSchema = z.record(z.string(), z.record(z.string(), z.string()));

/** Git changes line ends between machines, which is nobody's edit. */
function digestOf(text: string): string {
  return hash('sha256', text.replaceAll('\r\n', '\n'), 'base64url');
}

export function isSameText(one: string, other: string): boolean {
  return digestOf(one) === digestOf(other);
}

/** The text that a folder and a server last agreed on, which tells which side has edits since. */
export class SyncRecord {
  readonly #digests: Map<string, string>;
  #isChanged = false;

  static async open(folder: string, server: string): Promise<SyncRecord> {
    const path = join(folder, FILE_NAME);
    try {
      const byServer = recordSchema.parse(JSON.parse(await readFile(path, 'utf8')));
      return new SyncRecord(path, server, byServer);
    } catch (error) {
      if (codeOf(error) === 'ENOENT') return new SyncRecord(path, server, {});
      const cause = codeOf(error) ? messageOf(error) : 'it is damaged. Mend it or delete it.';
      throw new WrongCall(`Cannot read ${path}: ${cause}`);
    }
  }

  private constructor(
    private readonly path: string,
    private readonly server: string,
    private readonly byServer: z.output<typeof recordSchema>,
  ) {
    this.#digests = new Map(Object.entries(byServer[server] ?? {}));
  }

  knows(id: string): boolean {
    return this.#digests.has(id);
  }

  isAgreed(id: string, text: string): boolean {
    return this.#digests.get(id) === digestOf(text);
  }

  agree(id: string, text: string): void {
    if (!this.isAgreed(id, text)) this.#isChanged = true;
    this.#digests.set(id, digestOf(text));
  }

  async save(): Promise<void> {
    if (!this.#isChanged) return;
    const sorted = [...this.#digests].sort(([a], [b]) => (a < b ? -1 : 1));
    const byServer = { ...this.byServer, [this.server]: Object.fromEntries(sorted) };
    await replaceFile(this.path, `${JSON.stringify(byServer, null, 2)}\n`);
  }
}
