import type { Core } from '../services.ts';
import type { RunSettings } from '../settings.ts';

/** As much of a server as running flows takes, which is all that `millrace worker` has. */
export interface RunCore extends Omit<Core, 'settings' | 'url'> {
  readonly settings: RunSettings;
}
