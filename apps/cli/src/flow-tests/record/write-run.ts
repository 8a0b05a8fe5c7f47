/*
 * A recorded run's expectations come from replaying it, not from the real run. So they hold no
 * secret, and a recording that the test could not repeat is never saved.
 */
import { type Fields, fieldsFrom, isSame, stringifyJson, textOf, type Value } from '@millrace/kit';
import { type HostOptions, withStore } from '../../host.ts';
import { diffLines } from '../diff.ts';
import { expectAll } from '../expect-all.ts';
import { writtenForm } from '../file-contents.ts';
import { jsonOrText } from '../http/messages.ts';
import { countsOf, unlessEmpty } from '../observe.ts';
import { type Outcome, play } from '../play.ts';
import type { FlowTest } from '../read-test.ts';
import { failedRunLines, firstFailedRun } from '../verdict.ts';
import { writtenConnection } from './connections.ts';
import type { Draft } from './draft.ts';
import { exchangeValue, loosenedBy, type Recorded, recordedFrom } from './exchanges.ts';
import { MOST_BYTES, NotRecorded, tooLarge } from './limits.ts';
import type { Take } from './real-run.ts';
import { Scrubber } from './scrubber.ts';

/** A value can be the same in two runs by chance. */
const LOOSENING_REPLAYS = 2;

export type Call = Pick<HostOptions, 'inputs' | 'mode' | 'stage'> & { home: string };

/** The text of the test with this run added. Throws `NotRecorded`. */
export async function withRecordedRun(draft: Draft, take: Take, call: Call): Promise<string> {
  const scrubber = new Scrubber(take.redact, `${draft.nextIndex + 1}`);
  const inputs = withoutSecretInputs(call.inputs ?? {}, scrubber);
  let recorded = await recordedFrom(take.wiretap.heard(), scrubber);
  await withStore(call.home, async (store) => {
    for (const name of take.connectionNames) {
      if (draft.earlier.connections.has(name)) continue;
      draft.addConnection(name, scrubber.finishFields(await writtenConnection(name, store)));
    }
  });

  const start = {
    clock: take.result.startedAt,
    inputs: unlessEmpty(scrubber.finishFields(inputs)),
    full: call.mode === 'full' || undefined,
    stage: call.stage,
    files: unlessEmpty(filesToGive(take, draft, scrubber)),
  };
  function drafted(expect?: Value) {
    const http = unlessEmpty(recorded.map(exchangeValue));
    const run = fieldsFrom(Object.entries({ ...start, http, expect }));
    if (stringifyJson(run).length > MOST_BYTES) throw tooLarge('The recording is too large');
    return draft.withRun(run);
  }

  for (let replays = 0; replays < LOOSENING_REPLAYS; replays++) {
    const replay = await replayLeniently(drafted().test);
    requireSameEnd(take, replay, scrubber);
    recorded = asReplayed(recorded, replay);
  }
  const { text, test } = drafted(await expectAll(drafted().test, draft.nextIndex));
  const failed = await firstFailedRun(test);
  if (!failed) return text;
  throw new NotRecorded(['Its replay differs each time.', ...failedRunLines(failed)].join('\n'));
}

/** The command line gives every input as text, which may be JSON with a secret inside. */
function withoutSecretInputs(inputs: Fields, scrubber: Scrubber): Fields {
  const byName = Object.entries(scrubber.withoutSecrets(inputs, 'query'));
  return fieldsFrom(
    byName.map(([name, text]) => {
      const value = jsonOrText(textOf(text));
      const scrubbed = scrubber.withoutSecretsInBody(value);
      return [name, isSame(value, scrubbed) ? text : textOf(scrubbed)];
    }),
  );
}

/** Those that the test's earlier runs have not left as the real run found them. */
function filesToGive({ fileTap }: Take, { files }: Draft, scrubber: Scrubber): Fields {
  return fieldsFrom(
    [...fileTap.found()].flatMap(([path, found]) => {
      const bytes = scrubber.finishBytes(found);
      return files.get(path)?.equals(bytes) ? [] : [[path, writtenForm(bytes)] as const];
    }),
  );
}

async function replayLeniently(test: FlowTest): Promise<Outcome> {
  const outcomes: Outcome[] = [];
  await play(test, {
    lenientRun: test.runs.length - 1,
    afterRun: async (outcome) => outcomes.push(outcome) > 0,
  });
  const last = outcomes.at(-1);
  if (!last) throw new Error('The test has no run to replay.');
  return last;
}

/** Without the exchanges that a test never makes, such as those of a storage service. */
function asReplayed(recorded: readonly Recorded[], { script }: Outcome): Recorded[] {
  const { answered } = script;
  return recorded.flatMap((exchange, at) => {
    const requests = answered[at] ?? [];
    return requests.length === 0 ? [] : [requests.reduce(loosenedBy, exchange)];
  });
}

function requireSameEnd(take: Take, { result, script }: Outcome, scrubber: Scrubber): void {
  const endOf = (run: Take['result']) => ({ status: run.status, blocks: countsOf(run) });
  if (isSame(endOf(take.result), endOf(result))) return;
  const details = script.signal.aborted
    ? script.complaints()
    : (result.error?.message.split('\n') ?? diffLines(endOf(take.result), endOf(result)));
  const advice =
    'Tables, and files that a run only lists, are not recorded: give them in the test, under "sql" and "files".';
  const lines = [
    'A replay ends otherwise than the real run did:',
    ...details.map((line) => `  ${line}`),
    advice,
  ];
  throw new NotRecorded(textOf(scrubber.finish(lines.join('\n'))));
}
