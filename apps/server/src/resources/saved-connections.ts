import {
  allConnections,
  checkConnectionName,
  type Definition,
  destinationChanges,
  findConnection,
  forgetKept,
  hiddenSettingsOf,
  type ListedConnection,
  readDefinition,
  revisionOf,
  variableOf,
} from '@millrace/host/connections';
import { entriesOf, type Fields, fieldsFrom } from '@millrace/kit';
import type { Caller } from '../access/caller.ts';
import { ApiError } from '../api/api-error.ts';
import { CHECK_SECONDS, OUT_OF_TIME, withinTime } from '../api/time-limit.ts';
import { onceFree } from '../cluster/one-server.ts';
import { namesShownTo } from '../flows/authority.ts';
import { connectionsNamedBy, connectionsNotifiedBy, type Need } from '../flows/needs.ts';
import type { Services } from '../services.ts';
import { requireGivenAgain } from './hidden-settings.ts';
import { OneAtATime } from './one-at-a-time.ts';

/** With it, a connection takes its credentials from the server's environment or machine. */
const MACHINE_SETTING = 'useMachineRole';

export interface ShownSettings {
  settings: Fields;
  /** The names of those that are set, but never shown. */
  hidden: string[];
}

/** Connections as a caller of the API may see and change them. */
export class SavedConnections {
  readonly #changes = new OneAtATime();

  constructor(private readonly services: Services) {}

  async list(caller: Caller): Promise<ListedConnection[]> {
    await this.services.access.refreshCreators();
    const all = await allConnections(this.services.store, this.services.settings.environment);
    return all.filter(({ name }) => caller.mayOnConnection(name, 'use'));
  }

  /** The one that a flow would get by this name. */
  async find(name: string, caller: Caller, level: 'use' | 'manage'): Promise<ListedConnection> {
    const isGiven = this.#isInEnvironment(name);
    const found = (await this.list(caller)).find((listed) =>
      isGiven ? variableOf(listed.name) === variableOf(name) : listed.name === name,
    );
    if (!found) throw new ApiError(404, `There is no connection "${name}" that you may use.`);
    if (caller.mayOnConnection(name, level)) return found;
    throw new ApiError(403, `You may use the connection "${name}", but not manage it.`);
  }

  async settingsOf(name: string): Promise<ShownSettings> {
    const definition = await this.#definitionOf(name);
    const hidden = hiddenSettingsOf(definition);
    const shown = entriesOf(definition.settings).filter(([key]) => !hidden.includes(key));
    return { settings: fieldsFrom(shown), hidden };
  }

  /** The published flows that name it, in any spelling that reaches it. */
  usersOf(name: string): string[] {
    const isGiven = this.#isInEnvironment(name);
    const isIt = (named: Need['name']) =>
      named === name ||
      (isGiven && typeof named === 'string' && variableOf(named) === variableOf(name));
    return [...this.services.flows.all()]
      .filter(
        ({ checked }) =>
          connectionsNamedBy(checked).some((need) => isIt(need.name)) ||
          connectionsNotifiedBy(checked).some(isIt),
      )
      .map(({ id }) => id);
  }

  create(name: string, type: string, settings: Fields, caller: Caller): Promise<void> {
    return this.#change(async () => {
      const { store, access } = this.services;
      checkConnectionName(name);
      const isSaved = (await store.connections.list()).some((saved) => saved.name === name);
      if (isSaved || this.#isInEnvironment(name)) {
        throw new ApiError(409, `There is a connection "${name}" already.`);
      }
      if (!access.mayCreateConnection(name, caller)) {
        throw new ApiError(403, `The grants on "${name}" do not let you manage it.`);
      }
      // Otherwise the new connection's maker would choose where those flows send their records.
      const closed = this.usersOf(name).filter((id) => !caller.mayOnFlow(id, 'editor'));
      if (closed.length > 0) {
        const names = namesShownTo(caller, closed);
        throw new ApiError(403, `"${name}" is named by ${names}, which you may not edit.`);
      }
      await this.#save(name, this.#checked(name, type, settings, caller));
      await access.noteCreated({ kind: 'connection', name }, caller);
    });
  }

  /** A hidden setting that is left out stays, if it goes where it did. Null removes any setting. */
  update(name: string, given: Fields, caller: Caller): Promise<void> {
    return this.#change(async () => {
      const before = await this.changeableDefinition(name, caller);
      const hidden = hiddenSettingsOf(before);
      const kept = entriesOf(before.settings).filter(([key]) => hidden.includes(key));
      const after = this.#checked(
        name,
        before.type.type,
        { ...fieldsFrom(kept), ...given },
        caller,
      );
      const changes = destinationChanges(before.settings, after);
      if (changes.length > 0) {
        requireGivenAgain(kept, given, changes);
        await this.#forgetTokens(name);
      }
      await this.#save(name, after);
    });
  }

  /** With its secrets, so it is not for a reply. */
  async changeableDefinition(name: string, caller: Caller): Promise<Definition> {
    await this.#requireChangeable(name, caller);
    return this.#definitionOf(name);
  }

  /** What a person allowed under one set of settings must not be sent where later ones say. */
  async requireUnchanged(name: string, revision: string, caller: Caller): Promise<Definition> {
    const definition = await this.changeableDefinition(name, caller);
    if (revisionOf(definition) === revision) return definition;
    throw new ApiError(409, `The settings of "${name}" changed while you were signing in.`);
  }

  saveSignIn(name: string, revision: string, refreshToken: string, caller: Caller): Promise<void> {
    return this.#change(async () => {
      const { type, settings } = await this.requireUnchanged(name, revision, caller);
      await this.#save(name, this.#checked(name, type.type, { ...settings, refreshToken }, caller));
      await this.#forgetTokens(name);
    });
  }

  delete(name: string, caller: Caller): Promise<void> {
    return this.#change(async () => {
      const { store, access } = this.services;
      await this.#requireChangeable(name, caller);
      const users = this.usersOf(name);
      if (users.length > 0) {
        const names = namesShownTo(caller, users);
        throw new ApiError(409, `"${name}" is used by ${names}. Change that first.`);
      }
      await store.connections.remove(name);
      await access.forget({ kind: 'connection', name });
    });
  }

  /** Each change reads before it writes, so no server may make another meanwhile. */
  #change(work: () => Promise<void>): Promise<void> {
    const { store, copies } = this.services;
    return this.#changes.run(() =>
      onceFree(store, 'connections', () => copies.catchUp().then(work)),
    );
  }

  #checked(name: string, type: string, settings: Fields, caller: Caller): Definition {
    if ('type' in settings) throw new ApiError(400, 'A connection\'s "type" is not a setting.');
    if (settings[MACHINE_SETTING] && caller.role !== 'admin') {
      throw new ApiError(
        403,
        `"${MACHINE_SETTING}" lends the server's own role, so it takes an admin.`,
      );
    }
    const present = entriesOf(settings).filter(([, value]) => value !== null);
    const written = { type, ...fieldsFrom(present) };
    const subject = `The connection "${name}"`;
    const definition = withinTime(CHECK_SECONDS * 1000, () => readDefinition(written, subject));
    if (definition === OUT_OF_TIME) {
      throw new ApiError(400, `${subject} took over ${CHECK_SECONDS} s to check.`);
    }
    return definition;
  }

  #save(name: string, { type: { type }, settings }: Definition): Promise<void> {
    return this.services.store.connections.save(name, type, { type, ...settings });
  }

  async #forgetTokens(name: string): Promise<void> {
    const { store, settings } = this.services;
    await forgetKept(store, await findConnection(name, store, settings.environment));
  }

  async #requireChangeable(name: string, caller: Caller): Promise<void> {
    await this.find(name, caller, 'manage');
    if (!this.#isInEnvironment(name)) return;
    throw new ApiError(409, `"${name}" is given by ${variableOf(name)}. Change it there.`);
  }

  async #definitionOf(name: string): Promise<Definition> {
    const { store, settings } = this.services;
    return (await findConnection(name, store, settings.environment)).definition;
  }

  #isInEnvironment(name: string): boolean {
    return Boolean(this.services.settings.environment[variableOf(name)]);
  }
}
