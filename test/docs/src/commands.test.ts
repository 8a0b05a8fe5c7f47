import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createProgram } from '@millrace/cli/program';
import { expect, test, vi } from 'vitest';
import { examplesOf } from './coverage.ts';
import { inlineCodeOf, type Page, ROOT, WRITTEN_PAGES } from './manual.ts';
import { callsIn } from './shell-calls.ts';

const { scripts } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));

// The page that uses `push` and `pull` exports this first.
vi.stubEnv('MILLRACE_URL', 'http://127.0.0.1:4000');

const newProgram = () => createProgram('', new URL('file:///'));
const withDescendants = (command) => [command, ...command.commands.flatMap(withDescendants)];
const ALL_FLAGS = withDescendants(newProgram()).flatMap(({ options }) =>
  options.map(({ long }) => long),
);

/** What the command's own parser says of a call. No action runs. */
function refusalOf(words: string[]): Promise<{ code: string; message: string } | undefined> {
  const program = newProgram();
  for (const command of withDescendants(program)) {
    command.exitOverride().configureOutput({ writeErr() {}, writeOut() {} });
    if (command.commands.length === 0) command.action(() => {});
  }
  // Its hook would load the plugins.
  const withoutPlugins = words.filter((_, at) => ![words[at], words[at - 1]].includes('--plugins'));
  return program.parseAsync(withoutPlugins, { from: 'user' }).then(
    () => undefined,
    (error) => error,
  );
}

function mistakesIn(calls: string[][], forgiven: string[] = []) {
  const mistakeIn = async ([program, ...words]: string[]) => {
    if (program === 'npm' && words[0] === 'run' && !(words[1] in scripts)) return 'no such script';
    const refusal = program === 'millrace' ? await refusalOf(words) : undefined;
    return refusal && !forgiven.includes(refusal.code) ? refusal.message : undefined;
  };
  const described = calls.map(async (call) => {
    const mistake = await mistakeIn(call);
    return mistake ? [`${call.join(' ')}: ${mistake}`] : [];
  });
  return Promise.all(described).then((lists) => lists.flat());
}

test.each(examplesOf('shell'))(
  '$place is sound shell, and its commands parse',
  async ({ text }) => {
    expect(spawnSync('bash', ['-n'], { input: text, encoding: 'utf8' }).stderr).toBe('');
    expect(await mistakesIn(callsIn(text))).toEqual([]);
  },
);

/** A sentence may name a command or a flag without its values. */
const INCOMPLETE = [
  'help',
  'missingArgument',
  'optionMissingArgument',
  'missingMandatoryOptionValue',
];

test.each(WRITTEN_PAGES)('the commands in the text of $path exist', async (page) => {
  const calls = inlineCodeOf(page).filter((code) => /^(millrace|npm) /.test(code));
  const forgiven = INCOMPLETE.map((code) => `commander.${code}`);
  expect(await mistakesIn(calls.flatMap(callsIn), forgiven)).toEqual([]);
});

/** These pages also name the flags of the project's own scripts. */
const FOR_DEVELOPERS = ['docs/architecture.md', 'docs/performance.md'];
const isForUsers = ({ path }: Page) => !FOR_DEVELOPERS.includes(path);

test.each(WRITTEN_PAGES.filter(isForUsers))('the flags in the text of $path exist', (page) => {
  const flags = inlineCodeOf(page).flatMap((code) => code.match(/^--[a-z][\w-]*/) ?? []);
  expect(flags.filter((flag) => !ALL_FLAGS.includes(flag))).toEqual([]);
});

test.each([
  'millrace walk a.flow.json',
  'A=1 millrace run a.flow.json --fast',
  'cd flows && millrace pointers rewind \\\n sync',
  'millrace serve --log-level loud &',
  'npm run nothing',
])('a wrong call is found: %s', async (script) => {
  expect(await mistakesIn(callsIn(script))).toHaveLength(1);
});
