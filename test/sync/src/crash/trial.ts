import type { Dice } from '@millrace/sample-api';
import type { Ending } from '../harness/cli.ts';
import type { Files } from '../harness/rows.ts';
import type { Site } from '../harness/site.ts';
import { judgeMoment } from './evidence.ts';
import { Judge, judgeSightings } from './judge.ts';
import { type RunLength, runAndKill } from './kill.ts';
import { type Kill, labelOf, type Round } from './plan.ts';
import { Reader } from './reader.ts';

export interface RoundResult {
  /** A random kill may come too late, and is then not among these. */
  kills: Kill[];
  /** What the run that finished said. */
  said: string;
  sightings: number;
}

/** Plays rounds on one site, and throws at the first thing that is wrong. */
export class Trial {
  readonly #judge = new Judge();
  #changes = 0;
  #highestId: number;

  constructor(
    readonly site: Site,
    private readonly dice: Dice,
    /** Kept up to date from the runs that finish. */
    private readonly length: RunLength,
    private readonly isSpread: boolean,
  ) {
    this.#highestId = site.api.companies().length;
  }

  async play(round: Round): Promise<RoundResult> {
    const { site } = this;
    await this.#changeRecords();
    if (round.kind === 'full') this.#judge.beginFullRun();
    const before = await site.files();

    const reader = new Reader(site.destination);
    const { kills, said } = await this.#runUntilFinished(round, before).finally(() =>
      reader.stop(),
    );
    const sightings = await reader.stop();

    const after = await site.files();
    failOn([
      ...this.#judge.judgeFinishedRun(site.liveRows(), after),
      ...judgeSightings(sightings, before, after, this.isSpread),
      ...(await site.leftovers()).map((leftover) => `Left behind: ${leftover}`),
    ]);
    return { kills, said, sightings: sightings.length };
  }

  async #runUntilFinished(round: Round, before: Files): Promise<Omit<RoundResult, 'sightings'>> {
    const { site } = this;
    const kills: Kill[] = [];
    let flags = round.kind === 'full' ? ['--full'] : [];
    for (const kill of round.kills) {
      const { requests } = await site.apiStats();
      const ending = await runAndKill(site, flags, kill, this.length);
      const hasRead = (await site.apiStats()).requests > requests;
      if (kill.by === 'step') await this.#checkWasHit(kill, ending, hasRead, before);
      if (ending.code === 0) return { kills, said: ending.said };
      if (ending.code !== null) failOn([`A run failed by itself:\n${ending.said}`]);

      kills.push(kill);
      this.#judge.noteUnfinishedRun(site.liveRows());
      // A full run that has begun is owed, so nobody needs to ask for it again.
      if (hasRead) flags = [];
      if (this.dice.below(2) === 0) await this.#changeRecords();
    }
    const startedAt = performance.now();
    const { said, calls } = await site.sync(...flags);
    Object.assign(this.length, { milliseconds: performance.now() - startedAt, calls });
    return { kills, said };
  }

  async #checkWasHit(
    kill: Extract<Kill, { by: 'step' }>,
    { wasSprung, code, said }: Ending,
    hasRead: boolean,
    before: Files,
  ): Promise<void> {
    const label = labelOf(kill);
    if (!wasSprung || code !== null) failOn([`The run never came to "${label}":\n${said}`]);
    // Recovery comes before a run's first request.
    if (hasRead === kill.isInRecovery) failOn([`"${label}" was hit in the wrong part of a run.`]);
    const problems = await judgeMoment(kill.at, this.site, before, this.isSpread);
    failOn(problems.map((problem) => `"${label}" was missed. ${problem}`));
  }

  /** Adds, edits and removes a few. Every name is new, so no two versions are alike. */
  async #changeRecords(): Promise<void> {
    const { below } = this.dice;
    const anyIds = (count: number) =>
      Array.from({ length: count }, () => 1 + below(this.#highestId));
    const edited = new Set([...anyIds(below(30)), ++this.#highestId]);
    await this.site.change({
      upsert: [...edited].map((id) => ({ id, name: `Change ${++this.#changes}` })),
      remove: anyIds(below(4)),
      // A tie with the pointer, or up to 40 seconds past it.
      seconds: below(3) * 20,
    });
  }
}

function failOn(problems: readonly string[]): void {
  if (problems.length > 0) throw new Error(problems.join('\n'));
}
