import { createInterface } from 'node:readline';
import { WrongCall } from '@millrace/host';

/** Reads one line, or a whole PEM key, from the terminal without showing it. */
export function askHidden(name: string): Promise<string> {
  if (!process.stdin.isTTY) {
    throw new WrongCall(`There is no terminal to ask on. Use --set-file ${name}=- instead.`);
  }
  // With no output, the line is edited as usual and nothing is echoed.
  const lines = createInterface({ input: process.stdin, terminal: true, historySize: 0 });
  process.stderr.write(`${name} (hidden): `);
  return new Promise((resolve, reject) => {
    const typed: string[] = [];
    lines.on('line', (line) => {
      typed.push(line);
      // The rest of a pasted key would otherwise go to the shell, and into its history.
      if (typed[0]?.startsWith('-----BEGIN') && !line.includes('-----END')) return;
      resolve(typed.join('\n'));
      lines.close();
    });
    lines.once('close', () => {
      process.stderr.write('\n');
      reject(new Error('Nothing was saved.'));
    });
  });
}
