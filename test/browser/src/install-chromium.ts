import { installFromDebian } from '@millrace/testing/programs';
import { findChromium } from './rig.ts';

/** Run once, ahead of all tests. Those that need no browser can still run if it fails. */
export async function setup(): Promise<void> {
  if (!findChromium()) await installFromDebian(['chromium']).catch(console.error);
}
