import { WrongCall } from '@millrace/host';
import {
  type Definition,
  Redactor,
  revisionOf,
  secretsOf,
  signInOf,
} from '@millrace/host/connections';
import { FatalError, z } from '@millrace/kit';
import { consentUrl, redeemCode } from '@millrace/kit/accounts';
import type { SqlStore } from '@millrace/store';
import { Memos } from '@millrace/store/server/memos';
import type { Caller } from '../access/caller.ts';
import { identityOf } from '../access/identity.ts';
import { digestOf, newSecret } from '../access/secrets.ts';
import { ApiError } from '../api/api-error.ts';
import type { Core } from '../services.ts';
import type { SavedConnections } from './saved-connections.ts';

const MINUTES_TO_FINISH = 10;
const BOUNDS = { milliseconds: MINUTES_TO_FINISH * 60_000, size: 1000 };
const LONGEST_MESSAGE = 600;
const SEAL_LABEL = 'a sign-in that was begun';

/** What a service adds to the redirect address. */
export interface Answer {
  state?: string | undefined;
  code?: string | undefined;
  error?: string | undefined;
  error_description?: string | undefined;
}

export interface Outcome {
  isConnected: boolean;
  message: string;
}

const begunSchema = z.object({
  name: z.string(),
  userId: z.string(),
  redirectUrl: z.string(),
  verifier: z.string(),
  revision: z.string(),
});

type Begun = z.output<typeof begunSchema>;

const UNKNOWN: Outcome = {
  isConnected: false,
  message: `That sign-in is over ${MINUTES_TO_FINISH} minutes old, was used already, or was not begun by you in this browser. It changed nothing.`,
};

/** Sign-ins to services, from the Connect button until the browser is back, at any server. */
export class SignIns {
  readonly #store: SqlStore;
  /** Sealed, by a digest of their state. */
  readonly #begun: Memos;
  /** By `outcomeKey`. */
  readonly #outcomes: Memos;

  constructor(
    private readonly connections: SavedConnections,
    { store, clock }: Core,
  ) {
    this.#store = store;
    this.#begun = new Memos({ ...BOUNDS, name: 'sign-in' }, clock);
    this.#outcomes = new Memos({ ...BOUNDS, name: 'sign-in outcome' }, clock);
  }

  /** Gives the address to which the browser goes next. */
  async begin(name: string, redirectUrl: string, caller: Caller): Promise<string> {
    const definition = await this.connections.changeableDefinition(name, caller);
    const userId = browserUserOf(caller);
    if (userId === undefined) {
      throw new ApiError(403, 'Only a browser can sign in to a service, so use no API token.');
    }
    const signIn = requireSignIn(name, definition);
    const state = newSecret();
    const revision = revisionOf(definition);
    const begun: Begun = { name, userId, redirectUrl, revision, verifier: newSecret() };
    const { database, vault } = this.#store;
    await this.#begun.put(database, digestOf(state), vault.seal(SEAL_LABEL, begun));
    return consentUrl(signIn, begun, state);
  }

  /** Gives nothing unless this caller began it, for this connection. Either way the state is spent. */
  async finish(name: string, answer: Answer, caller: Caller) {
    const { database, vault } = this.#store;
    const sealed = await this.#begun.take(database, digestOf(answer.state ?? ''));
    if (sealed === undefined) return undefined;
    const begun = begunSchema.parse(vault.open(SEAL_LABEL, sealed, 'connect again'));
    if (begun.name !== name || begun.userId !== browserUserOf(caller)) return undefined;

    const outcome = await this.#connect(begun, answer, caller);
    const id = newSecret();
    await this.#outcomes.put(database, outcomeKey(id, caller), JSON.stringify(outcome));
    return { id, isConnected: outcome.isConnected };
  }

  /** The page asks for it by id, so that no link can put words on that page. */
  async outcome(id: string, caller: Caller): Promise<Outcome> {
    const found = await this.#outcomes.get(this.#store.database, outcomeKey(id, caller));
    return found === undefined ? UNKNOWN : JSON.parse(found);
  }

  async #connect(begun: Begun, answer: Answer, caller: Caller): Promise<Outcome> {
    const { name, revision } = begun;
    const redactor = new Redactor();
    const addSecret = (secret: string) => redactor.add(secret);
    const redact = (text: string) => redactor.redact(text);
    addSecret(answer.code ?? '');
    try {
      const definition = await this.connections.requireUnchanged(name, revision, caller);
      for (const secret of secretsOf(definition)) addSecret(secret);
      const signIn = requireSignIn(name, definition);
      const code = codeIn(answer);
      const refreshToken = await redeemCode(signIn, begun, code, { name, addSecret, redact });
      await this.connections.saveSignIn(name, revision, refreshToken, caller);
      return { isConnected: true, message: `Connected ${name}.` };
    } catch (error) {
      const isRefusal =
        error instanceof FatalError || error instanceof ApiError || error instanceof WrongCall;
      if (!isRefusal) throw error;
      return { isConnected: false, message: redact(error.message).slice(0, LONGEST_MESSAGE) };
    }
  }
}

function requireSignIn(name: string, definition: Definition) {
  const signIn = signInOf(definition);
  if (signIn) return signIn;
  throw new ApiError(
    409,
    `The settings of "${name}" name no way to sign in. Add one, such as "authorizeUrl", or give it new credentials.`,
  );
}

/** Only the user whose outcome it is can find it. */
function outcomeKey(id: string, caller: Caller): string {
  return digestOf(JSON.stringify([id, browserUserOf(caller)]));
}

function codeIn({ code, error, error_description }: Answer): string {
  if (code && !error) return code;
  const reason = [error, error_description].filter(Boolean).join(': ');
  throw new FatalError(`The service gave no access (${reason || 'it sent no code'}).`);
}

function browserUserOf(caller: Caller): string | undefined {
  const { bySession, user } = identityOf(caller);
  return bySession ? user?.id : undefined;
}
