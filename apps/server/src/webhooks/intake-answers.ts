import { type RunAnswer, replyStates } from '@millrace/store/server/call-replies';
import { lookAgain } from '../cluster/look-again.ts';
import { hasEnded } from '../events.ts';
import type { Core } from '../services.ts';
import type { Answer } from './intake.ts';

type Outcome = RunAnswer | 'later';

export function answerOf(runId: string, outcome: Outcome): Answer {
  if (typeof outcome === 'object') return { runId, ...outcome };
  const [status, body] = {
    none: [200, { runId, status: 'succeeded' }] as const,
    later: [202, { runId, status: 'accepted' }] as const,
    failed: [500, { runId, error: 'The flow failed.' }] as const,
  }[outcome];
  return { runId, status, body: JSON.stringify(body) };
}

/** The callers that are waiting for a run's `respond` block. */
export class WaitingCallers {
  readonly #callers = new Map<string, Set<(outcome: Outcome) => void>>();
  readonly #stopLooking: () => void;
  #isClosed = false;

  constructor(private readonly core: Core) {
    this.#stopLooking = lookAgain(core, () => void this.lookUp([...this.#callers.keys()]));
    core.events.on('reply', (id, reply) => {
      // It may be the word of a worker that has lost the run to one with a reply.
      const isInDoubt = typeof reply === 'string' && core.store.shared;
      if (!isInDoubt) this.#answer(id, reply);
      else if (this.#callers.has(id)) void this.lookUp([id]);
    });
    core.events.on('run', ({ id, status }) => {
      if (hasEnded(status) && this.#callers.has(id)) void this.lookUp([id]);
    });
  }

  waitFor(runId: string, seconds: number): Promise<Answer> {
    if (this.#isClosed) return Promise.resolve(answerOf(runId, 'later'));
    const { clock } = this.core;
    const callers = this.#callers.get(runId) ?? new Set();
    this.#callers.set(runId, callers);
    return new Promise((resolve) => {
      const answer = (outcome: Outcome) => {
        callOff();
        callers.delete(answer);
        if (callers.size === 0) this.#callers.delete(runId);
        resolve(answerOf(runId, outcome));
      };
      const callOff = clock.at(clock.now() + seconds * 1000, () => answer('later'));
      callers.add(answer);
    });
  }

  /** Answers from the store, for runs that have got that far. One that history has dropped is done. */
  async lookUp(runIds: readonly string[]): Promise<void> {
    const { store, log } = this.core;
    try {
      const states = await replyStates(store.database, runIds);
      for (const runId of runIds) {
        const { status = 'succeeded', reply } = states.get(runId) ?? {};
        if (reply) this.#answer(runId, JSON.parse(reply));
        else if (status === 'failed' || status === 'cancelled') this.#answer(runId, 'failed');
        else if (hasEnded(status)) this.#answer(runId, 'none');
      }
    } catch (err) {
      log.error({ err, run: runIds[0] }, 'The reply of a run could not be read.');
      // A shared store is looked at again.
      if (!store.shared) for (const runId of runIds) this.#answer(runId, 'later');
    }
  }

  /** Their calls are on disk, and will run after the next start. */
  close(): void {
    this.#isClosed = true;
    this.#stopLooking();
    for (const runId of this.#callers.keys()) this.#answer(runId, 'later');
  }

  #answer(runId: string, outcome: Outcome): void {
    for (const answer of this.#callers.get(runId) ?? []) answer(outcome);
  }
}
