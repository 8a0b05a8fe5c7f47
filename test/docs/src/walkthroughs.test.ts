import { once } from 'node:events';
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { delimiter, dirname, join, resolve } from 'node:path';
import { startSampleApi } from '@millrace/sample-api';
import { temporaryFolder } from '@millrace/testing';
import { expect, onTestFinished, test } from 'vitest';
import { WALKTHROUGHS } from './coverage.ts';
import { type Example, pageAt, ROOT } from './manual.ts';
import { edited, outputPattern, steady } from './shown.ts';
import { Terminal } from './terminal.ts';

const BUILD = resolve(ROOT, process.env.MILLRACE_TEST_BUILD ?? 'dist');

function save(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

/** A terminal in a built clone, with the command and the library installed. */
function openTerminal(serverPort: number): Terminal {
  const home = temporaryFolder();
  const clone = join(home, 'millrace');
  cpSync(join(ROOT, 'examples'), join(clone, 'examples'), {
    recursive: true,
    filter: (path) => !/[\\/](out|\.millrace)$/.test(path),
  });
  symlinkSync(BUILD, join(clone, 'dist'));
  mkdirSync(join(home, 'bin'));
  symlinkSync(join(BUILD, 'cli.js'), join(home, 'bin/millrace'));
  mkdirSync(join(home, 'node_modules'));
  symlinkSync(BUILD, join(home, 'node_modules/millrace'));
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^MILLRACE_|^FORCE_COLOR$/.test(name),
  );
  const terminal = new Terminal(clone, {
    ...Object.fromEntries(inherited),
    HOME: home,
    PATH: [join(home, 'bin'), dirname(process.execPath), process.env.PATH].join(delimiter),
    NO_COLOR: '1',
    MILLRACE_PORT: String(serverPort),
  });
  onTestFinished(() => terminal.close());
  return terminal;
}

async function freePorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

async function follow({ place, language, marks, text, file }: Example, terminal: Terminal) {
  if (language === 'sh') {
    // The suite has done npm's installing and building, and must not start itself again.
    const succeeded = await terminal.run(text.replace(/^npm .*/gm, ''));
    expect(succeeded, `${place}\n${terminal.output}`).toBe(!marks.has('fails'));
  } else if (marks.has('output')) {
    // A background job prints in its own time.
    const options = { timeout: 30_000, message: place };
    await expect.poll(() => steady(terminal.output), options).toMatch(outputPattern(text));
  } else if (file) {
    const path = join(await terminal.folder(), file);
    save(path, language === 'diff' ? edited(readFileSync(path, 'utf8'), text) : text);
  }
}

test.each(WALKTHROUGHS)('%s works as it says', { timeout: 180_000 }, async (path) => {
  const { examples } = pageAt(path);
  const [serverPort, crmPort] = await freePorts(2);
  const terminal = openTerminal(serverPort);
  if (examples.some(({ text }) => /^npm start\b/m.test(text))) {
    const crm = await startSampleApi({ port: crmPort, rows: 5000 });
    onTestFinished(() => crm.close());
  }
  const steps = examples.filter(({ marks }) => !marks.has('fragment') && !marks.has('not-run'));
  expect(steps).not.toEqual([]);
  for (const step of steps) {
    const text = step.text
      .replace(/(?<=127\.0\.0\.1:|--port )4010\b/g, String(crmPort))
      .replace(/(?<=127\.0\.0\.1:|--port )4000\b/g, String(serverPort));
    await follow({ ...step, text }, terminal);
  }
});

test('a terminal tells of a command that failed, even if it was not the last', async () => {
  const terminal = openTerminal(0);
  expect(await terminal.run('false\necho later')).toBe(false);
  expect(terminal.output).toBe('later\n');
});

test('shown output forgives times and gaps, and nothing else', () => {
  const pattern = outputPattern('…\nsave  2  0.05\nin …');
  expect(steady('first\nsave 2   1.50\nin out/a.csv\n')).toMatch(pattern);
  expect(steady('save 3 0.05\nin out/a.csv')).not.toMatch(pattern);
  expect(steady('save 2 0.05\nin out/a.csv\nmore')).not.toMatch(pattern);
});
