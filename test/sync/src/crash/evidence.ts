import type { Files } from '../harness/rows.ts';
import type { Site } from '../harness/site.ts';
import { type Moment, WRITE_MODES } from '../harness/steps.ts';
import { publishedModes } from './judge.ts';

/** How far a commit has got. */
interface Progress {
  isIntentPending: boolean;
  publishedOutputs: number;
}

/** Checks a trap's word against what the killed run left. `before` is from before the commit. */
export async function judgeMoment(
  at: Moment,
  site: Site,
  before: Files,
  isSpread: boolean,
): Promise<string[]> {
  const files = await site.files();
  const found: Progress = {
    isIntentPending: site.home.hasPendingIntent(),
    publishedOutputs: publishedModes(before, files).length,
  };
  const moments = isSpread ? [at, ...lookalikesOf(at)] : [at];
  const wanted = moments.map((moment) => JSON.stringify(progressAt(moment)));
  const foundText = JSON.stringify(found);
  if (!wanted.includes(foundText)) return [`The kill left ${foundText}, not ${wanted[0]}.`];

  if (at.step === 'removal') {
    const hasRemoved = [...before.keys()].some((name) => !files.has(name));
    if (at.when === 'after' && !hasRemoved) return ['The kill came before any file was removed.'];
  }
  if (at.step === 'intent') {
    const staged = await site.destination.staged();
    const isRight = isSpread
      ? staged.length >= WRITE_MODES.length
      : staged.length === WRITE_MODES.length;
    if (!isRight) return [`${staged.length} files were staged.`];
  }
  return [];
}

/** Of many files, the first to be published may be unchanged, and `replace` has some to remove too. */
function lookalikesOf({ step }: Moment): Moment[] {
  if (step === 'removal') return [{ when: 'after', step: 'publish replace' }];
  return step.startsWith('publish') ? [{ when: 'before', step }] : [];
}

function progressAt({ when, step }: Moment): Progress {
  const isAfter = when === 'after';
  if (step === 'intent') return { isIntentPending: isAfter, publishedOutputs: 0 };
  if (step === 'advance')
    return { isIntentPending: !isAfter, publishedOutputs: WRITE_MODES.length };
  if (step === 'removal') return progressAt({ when: 'after', step: 'publish per-run' });
  const earlierOutputs = WRITE_MODES.findIndex((mode) => step === `publish ${mode}`);
  if (earlierOutputs === -1) return { isIntentPending: false, publishedOutputs: 0 };
  return { isIntentPending: true, publishedOutputs: earlierOutputs + (isAfter ? 1 : 0) };
}
