import { link, mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Fixture } from './fixtures.ts';
import type { FlowSide, Job, ScriptSide } from './job.ts';
import { type Measurement, measureProcess } from './measure.ts';
import { BENCH } from './paths.ts';
import { measureFlow, type Via } from './via.ts';

/** One side of a job. It works in `folder`, and keeps its home and its output beside that. */
export class Contender {
  readonly rounds: Measurement[] = [];
  /** Where the latest round's output is kept, out of the other side's way. */
  readonly keptOutput: string;
  readonly #home: string;

  constructor(
    private readonly job: Job,
    private readonly role: 'measured' | 'baseline',
    private readonly via: Via,
    private readonly fixture: Fixture,
    private readonly folder: string,
  ) {
    this.keptOutput = join(folder, '..', `${via}-${role}-output`);
    this.#home = join(folder, '..', `${via}-${role}-home`);
  }

  async run(): Promise<void> {
    const { job, fixture, folder } = this;
    const side = job[this.role];
    const flowSide = 'flow' in side ? side : undefined;
    const output = join(folder, job.output);
    await rm(this.keptOutput, { force: true });
    if (job.hasFreshHome) await rm(this.#home, { recursive: true, force: true });
    await mkdir(dirname(output), { recursive: true });
    if (flowSide?.startsFrom) await link(join(folder, flowSide.startsFrom), output);

    this.rounds.push(await ('flow' in side ? this.#runFlow(side) : this.#runScript(side, output)));

    if (flowSide?.writesToS3) await fixture.download?.(job.output, this.keptOutput);
    else if (fixture.collect) await fixture.collect(this.keptOutput);
    else await rename(output, this.keptOutput);
  }

  #runScript({ script }: ScriptSide, output: string): Promise<Measurement> {
    const { inputs, env } = this.fixture;
    const args = [join(BENCH, 'scripts', `${script}.mjs`), output, ...Object.values(inputs)];
    return measureProcess(args, this.folder, env);
  }

  async #runFlow({ flow, settings = {} }: FlowSide): Promise<Measurement> {
    const document = JSON.parse(await readFile(join(BENCH, 'flows', `${flow}.flow.json`), 'utf8'));
    for (const [block, changed] of Object.entries(settings)) {
      Object.assign(document.blocks[block].with, changed);
    }
    const file = join(this.folder, `${this.role}.flow.json`);
    await writeFile(file, JSON.stringify(document));
    const { inputs, env } = this.fixture;
    return measureFlow(this.via, { file, folder: this.folder, home: this.#home, inputs, env });
  }
}
