import { randomUUID } from 'node:crypto';
import { FlowError } from '@millrace/flow';
import { stringifyJson } from '@millrace/kit';
import { ApiError } from '../../api/api-error.ts';
import { Pool } from '../../runner/pool.ts';
import { resultOf } from '../../runner/preview.ts';
import type { Core } from '../../services.ts';
import type { SamplesOrder } from '../../worker/messages.ts';
import { PROBE_TYPES } from './probes.ts';
import { type Taken, takenSchema } from './schemas.ts';

export type SamplesJob = Omit<SamplesOrder, 'type' | 'id'>;

/** People stop to think for longer than a worker is otherwise kept. */
const IDLE_SECONDS = 600;

const WARM_UP: SamplesJob = {
  flow: 'warm-up',
  texts: {
    'warm-up': stringifyJson({
      version: 1,
      blocks: {
        probe: { type: PROBE_TYPES.in },
        sum: { type: 'map', from: 'probe', with: { fields: { two: '1 + 1' } } },
      },
    }),
  },
  ...{ block: 'sum', inputs: '{}', starts: '[{}]', trigger: null, visible: [] },
  ...{ records: 1, fresh: false },
};

/** Samples have one worker to themselves, so that they find its cache and never wait for runs. */
export class Sampler {
  readonly #pool: Pool;
  #isStopped = false;

  constructor(private readonly core: Core) {
    this.#pool = new Pool(core, () => {}, { workers: 1, idleSeconds: IDLE_SECONDS });
  }

  async take(job: SamplesJob, signal?: AbortSignal): Promise<Taken> {
    if (this.#isStopped) throw new ApiError(503, 'The server is stopping.');
    try {
      const order = { ...job, type: 'samples', id: randomUUID() } as const;
      return takenSchema.parse(await resultOf(order, this.#pool, signal));
    } catch (error) {
      if (!(error instanceof FlowError)) throw error;
      const blockedBy = { block: job.block, message: error.message };
      return { in: [], out: {}, failures: [], notes: [], blockedBy };
    }
  }

  /** Starts the worker ahead of need. */
  warm(): void {
    if (this.#pool.size > 0) return;
    this.take(WARM_UP).catch((err) => this.core.log.debug({ err }, 'Could not warm a worker.'));
  }

  stop(): Promise<void> {
    this.#isStopped = true;
    return this.#pool.stop();
  }
}
