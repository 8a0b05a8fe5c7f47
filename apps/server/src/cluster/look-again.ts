import type { Core } from '../services.ts';

/**
 * Peers' messages can be lost, and a peer can die with work half done. So on a shared store this
 * calls `look` every so often and after a gap. Gives a function that stops it.
 */
export function lookAgain(
  { store, peers }: Pick<Core, 'store' | 'peers'>,
  look: () => void,
  seconds = 1,
): () => void {
  if (!store.shared) return () => {};
  let isOn = true;
  const timer = setInterval(look, seconds * 1000).unref();
  peers.onGap(() => isOn && look());
  return () => {
    isOn = false;
    clearInterval(timer);
  };
}
