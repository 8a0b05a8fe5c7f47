import { spawnSync } from 'node:child_process';
import { findChromium } from './rig.ts';

/** Run once, ahead of all tests. Only root can install a system's package, as in a container. */
export function setup(): void {
  if (findChromium() || process.getuid?.() !== 0) return;
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  for (const command of ['update', 'install --yes --no-install-recommends chromium']) {
    spawnSync('apt-get', command.split(' '), { env, stdio: ['ignore', 'ignore', 'inherit'] });
  }
}
