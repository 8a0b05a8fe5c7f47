import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { onTestFinished } from 'vitest';
import { ADMIN_TOKEN, apiAt, BUILT_COMMAND } from './test-server.ts';

/** The built `millrace serve`, in a process of its own that ends with the current test. */
export async function serverProcess(folder: string, ...flags: string[]) {
  const child = spawn(process.execPath, [BUILT_COMMAND, 'serve', '--port', '0', ...flags], {
    cwd: folder,
    env: { ...process.env, MILLRACE_TOKEN: ADMIN_TOKEN },
  });
  const exited = once(child, 'exit').then(([code]) => code);
  const stop = (signal: NodeJS.Signals) => {
    child.kill(signal);
    return exited;
  };
  onTestFinished(() => stop('SIGKILL'));

  let told = '';
  child.stderr.on('data', (text) => {
    told += text;
  });
  const url = await new Promise<string>((resolve, reject) => {
    createInterface(child.stdout).on('line', (line) => {
      const entry = JSON.parse(line);
      if (entry.msg === 'The server is ready.') resolve(entry.url);
    });
    child.on('close', (code) => reject(new Error(`The server exited with ${code}: ${told}`)));
  });
  return { url, stop, told: () => told, ...apiAt(url) };
}
