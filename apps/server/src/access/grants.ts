import { variableOf } from '@millrace/host/connections';
import { SqlGrants } from '@millrace/store/server/access-grants';
import type { GrantRow } from '@millrace/store/server/access-tables';
import type { ServerCore } from '../services.ts';

export interface Resource {
  kind: 'flow' | 'connection';
  name: string;
}

export type Grant = Pick<GrantRow, 'holder_kind' | 'holder' | 'level'>;

/** Every grant, in memory, so that a check needs no query. */
export class Grants {
  readonly #stored: SqlGrants;
  #byResource = new Map<string, GrantRow[]>();
  #creators = new Map<string, string>();

  constructor(private readonly core: ServerCore) {
    this.#stored = new SqlGrants(core.store.database);
  }

  async load(): Promise<void> {
    await this.loadCreators();
    const grants = await this.#stored.all();
    this.#byResource = new Map();
    for (const grant of grants) {
      const key = this.#keyOf(grant);
      const held = this.#byResource.get(key);
      if (held) held.push(grant);
      else this.#byResource.set(key, [grant]);
    }
  }

  async loadCreators(): Promise<void> {
    const creators = await this.#stored.creators();
    this.#creators = new Map(creators.map(({ name, user_id }) => [name, user_id]));
  }

  on(resource: Resource): readonly GrantRow[] {
    return this.#byResource.get(this.#keyOf(resource)) ?? [];
  }

  /** The id of the user who made it. One in the environment has none. */
  creatorOf(connection: Resource): string | undefined {
    return this.#isInEnvironment(connection) ? undefined : this.#creators.get(connection.name);
  }

  async set(resource: Resource, grants: readonly Grant[]): Promise<void> {
    const spellings = new Set([resource.name, ...this.on(resource).map(({ name }) => name)]);
    const rows = grants.map((grant) => ({ ...grant, ...resource }));
    await this.#stored.replace(resource.kind, [...spellings], rows);
    await this.core.copies.noteChange();
  }

  async noteCreated({ kind, name }: Resource, userId: string | undefined): Promise<void> {
    if (kind !== 'connection') return;
    await this.#stored.setCreator(name, userId);
    await this.core.copies.noteChange();
  }

  async forget(resource: Resource): Promise<void> {
    if (resource.kind === 'connection') await this.#stored.setCreator(resource.name, undefined);
    // The environment's connection outlives a saved one of the same name.
    if (!this.#isInEnvironment(resource)) await this.set(resource, []);
  }

  /** `my-crm` and `MY_CRM` reach the same variable, so they must meet the same grants. */
  #keyOf(resource: Resource): string {
    if (this.#isInEnvironment(resource)) return variableOf(resource.name);
    return `${resource.kind}:${resource.name}`;
  }

  #isInEnvironment({ kind, name }: Resource): boolean {
    return kind === 'connection' && Boolean(this.core.settings.environment[variableOf(name)]);
  }
}
