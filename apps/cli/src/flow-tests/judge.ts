/* Holds a run's outcome to its expectations. */

import { posix } from 'node:path';
import { getField, isFields, isSame, messageOf, toValue, type Value } from '@millrace/kit';
import { printable } from '../terminal.ts';
import { diffLines } from './diff.ts';
import { nameOf, patternOf, requestFits, requestSeenAs, requestValue } from './http/messages.ts';
import { byNearness } from './http/nearness.ts';
import { countsOf, fileAt, rejectsOf, replyOf, rowsOf } from './observe.ts';
import { ANYTHING, type Strictness, seenAs, textFits } from './patterns.ts';
import type { Outcome } from './play.ts';
import { pointerNamed } from './pointers.ts';
import type { ExpectedFile, WrittenRequest } from './schema.ts';

type Path = (string | number)[];

export interface Failure {
  lines: string[];
  /** What would make it pass, where that is only another value under `expect`. */
  update?: { path: Path; value: Value };
}

export async function judge(outcome: Outcome): Promise<Failure[]> {
  const { run, result, script } = outcome;
  const complaints = script.complaints();
  const ofScript = complaints.length > 0 ? [{ lines: complaints }] : [];
  if (script.signal.aborted) return ofScript;

  const ofEnding = endingFailures(outcome);
  // After a failure that nobody expected, every other difference is noise.
  if (ofEnding.some(({ update }) => !update)) return ofEnding;

  const { blocks, output, reply, files, sql, rejects, pointers, requests } = run.expect ?? {};
  const failures = [...ofScript, ...ofEnding];
  const compare = (path: Path, expected: unknown, actual: Value, strictness: Strictness) => {
    if (expected !== undefined) failures.push(...differences(path, expected, actual, strictness));
  };
  for (const [id, counts] of blocks ?? []) {
    compare(['blocks', id], counts, getField(countsOf(result), id) ?? null, 'partial');
  }
  compare(['output'], output, result.output, 'whole');
  const answered = replyOf(result);
  for (const [part, expected] of Object.entries(reply ?? {})) {
    const actual = isFields(answered) ? (answered[part] ?? null) : null;
    compare(['reply', part], expected, actual, part === 'headers' ? 'partial' : 'whole');
  }
  compare(['rejects'], rejects, rejectsOf(outcome), 'partial');
  compare(['emails'], run.expect?.emails, outcome.sandbox.outbox.emails, 'partial');
  for (const [name, value] of pointers ?? []) {
    compare(['pointers', name], value, pointerNamed(name, outcome.pointers), 'whole');
  }
  for (const [path, expected] of files ?? []) {
    failures.push(...(await fileFailures(path, expected, outcome).catch(unread(['files', path]))));
  }
  for (const [at, { connection, query, rows }] of sql?.entries() ?? []) {
    const found = rowsOf(connection, query, outcome).then((actual) =>
      differences(['sql', at, 'rows'], rows, actual, 'whole'),
    );
    failures.push(...(await found.catch(unread(['sql', at]))));
  }
  if (Array.isArray(requests)) failures.push(...requestFailures(requests, outcome));
  else compare(['requests'], requests, script.sent.length, 'whole');
  return failures;
}

function titleOf(path: Path): string {
  return printable(`expect.${path.join('.')}`);
}

function differences(
  path: Path,
  written: unknown,
  actual: Value,
  strictness: Strictness,
): Failure[] {
  const expected = toValue(written);
  const value = seenAs(expected, actual, strictness);
  if (isSame(expected, value)) return [];
  const diff = diffLines(expected, value).map((line) => `  ${line}`);
  return [{ lines: [`${titleOf(path)}:`, ...diff], update: { path, value } }];
}

function unread(path: Path): (error: unknown) => Failure[] {
  return (error) => [{ lines: [`${titleOf(path)}: ${printable(messageOf(error))}`] }];
}

/** A run may fail only if the test says so, and no update will say it for the user. */
function endingFailures({ run, result }: Outcome): Failure[] {
  const { status, error } = run.expect ?? {};
  const message = result.error?.message;
  if (message !== undefined && status !== 'failed' && error === undefined) {
    return [{ lines: [`The run failed: ${printable(message)}`] }];
  }
  if (message === undefined && error !== undefined) {
    return [{ lines: [`${titleOf(['error'])}: the run did not fail.`] }];
  }
  const saysIt = textFits(`${ANYTHING}${error ?? ''}${ANYTHING}`, message ?? '');
  return [
    ...(status ? differences(['status'], status, result.status, 'whole') : []),
    ...(saysIt ? [] : differences(['error'], error, message ?? '', 'whole')),
  ];
}

async function fileFailures(
  path: string,
  expected: ExpectedFile,
  outcome: Outcome,
): Promise<Failure[]> {
  const all = [...outcome.files.keys()];
  const fitting = all.filter((name) => textFits(posix.normalize(path), name));
  const [only, ...more] = fitting;
  const title = titleOf(['files', path]);
  if (only === undefined) {
    if (expected === null) return [];
    const others = all.length > 0 ? `There are: ${all.join(', ')}` : 'There are none at all.';
    return [{ lines: [`${title}: there is no such file. ${printable(others)}`] }];
  }
  if (more.length > 0) return [{ lines: [`${title}: it fits ${printable(fitting.join(', '))}.`] }];

  const actual = await fileAt(only, expected, outcome);
  if (isFields(expected) && expected.records && isFields(actual) && actual.records) {
    return differences(['files', path, 'records'], expected.records, actual.records, 'whole');
  }
  return differences(['files', path], expected, actual, 'whole');
}

/** They must have been sent in this order. Others may come between. */
function requestFailures(written: readonly WrittenRequest[], { script }: Outcome): Failure[] {
  let rest = script.sent;
  for (const [at, pattern] of written.map(patternOf).entries()) {
    const found = rest.findIndex((request) => requestFits(pattern, request));
    if (found !== -1) {
      rest = rest.slice(found + 1);
      continue;
    }
    const after = at === 0 ? '' : ' after the one before it';
    const title = `${titleOf(['requests', at])}: ${printable(nameOf(pattern))} was not sent${after}.`;
    const seen = rest.map((request) => ({ pattern: requestSeenAs(pattern, request) }));
    const [nearest] = byNearness(seen, pattern);
    const diff = nearest ? diffLines(requestValue(pattern), requestValue(nearest.pattern)) : [];
    return [{ lines: [title, ...diff.map((line) => `  ${line}`)] }];
  }
  if (written.length > 0 || script.sent.length === 0) return [];
  return differences(['requests'], 0, script.sent.length, 'whole');
}
