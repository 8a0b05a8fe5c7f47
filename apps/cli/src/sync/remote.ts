import {
  type Dictionary,
  dictionaryFileSchema,
  dictionaryName,
  tableName,
  versionsIn,
} from '@millrace/flow';
import { WrongCall } from '@millrace/host';
import { messageOf, z } from '@millrace/kit';
import { flowId } from '@millrace/server/flows/flow-id';
import type { NewTable } from '@millrace/store/catalog/table-changes';

const PATIENCE_SECONDS = 60;

/** An id becomes a file's name here, so the server's word for it is not enough. */
const draftSchema = z.object({ id: flowId, revision: z.int(), text: z.string() });

const importedSchema = z.object({
  id: z.string(),
  version: z.int().nullable(),
  isNew: z.boolean(),
  isDraftChanged: z.boolean(),
  isNewVersion: z.boolean(),
  notice: z.string().optional(),
});

export type Draft = z.output<typeof draftSchema>;
export type Imported = z.output<typeof importedSchema>;

export interface Import {
  flows: { id: string; text: string; revision: number | undefined }[];
  publish: boolean;
  force: boolean;
}

/** The server said no. Its reason may be several lines. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** A Millrace server, as `push` and `pull` use it. */
export class Remote {
  /** Without a last slash. */
  readonly url: string;
  readonly #token: string;

  constructor(address: string, token = process.env.MILLRACE_TOKEN?.trim()) {
    const url = URL.parse(address);
    if (!url || !/^https?:$/.test(url.protocol)) {
      throw new WrongCall("The server's address must start with http:// or https://.");
    }
    if (!token || !/^[ -~]+$/.test(token)) {
      throw new WrongCall('Set MILLRACE_TOKEN to an API token for the server.');
    }
    this.url = url.origin + url.pathname.replace(/\/$/, '');
    this.#token = token;
  }

  /** By id. */
  async drafts(): Promise<Map<string, Draft>> {
    const { flows } = await this.#call('/api/export', z.object({ flows: z.array(draftSchema) }));
    return new Map(flows.map((draft) => [draft.id, draft]));
  }

  async import(body: Import): Promise<Imported[]> {
    const reply = z.object({ flows: z.array(importedSchema) });
    return (await this.#call('/api/import', reply, postOf(JSON.stringify(body)))).flows;
  }

  /** Like a flow's id, a name becomes a file's name here. */
  async dictionaryNames(): Promise<string[]> {
    const reply = z.object({ dictionaries: z.array(z.object({ name: dictionaryName })) });
    return (await this.#call('/api/dictionaries', reply)).dictionaries.map(({ name }) => name);
  }

  async dictionaryVersions(name: string): Promise<Dictionary[]> {
    return versionsIn(await this.#call(`/api/dictionaries/${name}/file`, dictionaryFileSchema));
  }

  /** Takes the text of its file, and gives the versions that were new. */
  async addDictionary(text: string): Promise<number[]> {
    const reply = z.object({ added: z.array(z.int()) });
    return (await this.#call('/api/dictionaries', reply, postOf(text))).added;
  }

  /** By name. */
  async tableVersions(): Promise<Map<string, string>> {
    const reply = z.object({ tables: z.array(z.object({ name: tableName, version: z.string() })) });
    const { tables } = await this.#call('/api/tables', reply);
    return new Map(tables.map(({ name, version }) => [name, version]));
  }

  async tableFile(name: string, part: 'csv' | 'definition'): Promise<Buffer> {
    const response = await this.#send(`/api/tables/${name}/${part}`);
    return Buffer.from(await response.arrayBuffer());
  }

  async saveTable({ name, definition, file }: NewTable, replaces: string | undefined) {
    const body = new FormData();
    body.set('definition', new Blob([definition]));
    body.set('file', new Blob([file]));
    const query = new URLSearchParams(replaces === undefined ? {} : { replaces });
    const reply = z.object({ outcome: z.string() });
    const saved = await this.#call(`/api/tables/${name}?${query}`, reply, { method: 'PUT', body });
    return saved.outcome;
  }

  async #call<T>(path: string, reply: z.ZodType<T>, sending?: Sending): Promise<T> {
    const response = await this.#send(path, sending);
    const expected = reply.safeParse(await response.json().catch(() => undefined));
    if (expected.success) return expected.data;
    throw this.#strangeAnswer(response);
  }

  async #send(path: string, sending?: Sending): Promise<Response> {
    const response = await fetch(this.url + path, {
      ...sending,
      headers: { authorization: `Bearer ${this.#token}` },
      redirect: 'manual',
      signal: AbortSignal.timeout(PATIENCE_SECONDS * 1000),
    }).catch((error) => {
      throw new Error(`Cannot reach ${this.url}: ${messageOf(error.cause ?? error)}`);
    });
    if (response.ok) return response;
    const answer: unknown = await response.json().catch(() => undefined);
    const refusal = z.object({ error: z.string() }).safeParse(answer).data;
    throw refusal ? new Refusal(response.status, refusal.error) : this.#strangeAnswer(response);
  }

  #strangeAnswer({ status }: Response): Error {
    return new Error(`${this.url} answered ${status}, and not as a Millrace server does.`);
  }
}

type Sending = Pick<RequestInit, 'method' | 'body'>;

function postOf(json: string): Sending {
  return { method: 'POST', body: new Blob([json], { type: 'application/json' }) };
}
