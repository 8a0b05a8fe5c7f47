import { WrongCall } from '@millrace/host';
import { messageOf, z } from '@millrace/kit';
import { flowId } from '@millrace/server/flows/flow-id';

const PATIENCE_SECONDS = 60;

/** An id becomes a file's name here, so the server's word for it is not enough. */
const draftSchema = z.object({ id: flowId, revision: z.int(), text: z.string() });

const importedSchema = z.object({
  id: z.string(),
  version: z.int().nullable(),
  isNew: z.boolean(),
  isDraftChanged: z.boolean(),
  isNewVersion: z.boolean(),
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
    return (await this.#call('/api/import', reply, body)).flows;
  }

  async #call<T>(path: string, reply: z.ZodType<T>, body?: Import): Promise<T> {
    const response = await fetch(this.url + path, {
      method: body ? 'POST' : 'GET',
      headers: { authorization: `Bearer ${this.#token}`, 'content-type': 'application/json' },
      body: body && JSON.stringify(body),
      redirect: 'manual',
      signal: AbortSignal.timeout(PATIENCE_SECONDS * 1000),
    }).catch((error) => {
      throw new Error(`Cannot reach ${this.url}: ${messageOf(error.cause ?? error)}`);
    });
    const answer: unknown = await response.json().catch(() => undefined);
    const expected = reply.safeParse(answer);
    if (response.ok && expected.success) return expected.data;
    const refusal = z.object({ error: z.string() }).safeParse(answer).data;
    if (refusal) throw new Refusal(response.status, refusal.error);
    throw new Error(`${this.url} answered ${response.status}, and not as a Millrace server does.`);
  }
}
