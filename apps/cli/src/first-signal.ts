/** A signal a second later ends the process at once. npm repeats the terminal's, and sooner. */
export function firstSignal(): Promise<void> {
  let firstAt: number | undefined;
  return new Promise((resolve) => {
    for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
      process.on(name, () => {
        firstAt ??= Date.now();
        if (Date.now() - firstAt > 1000) process.exit(1);
        resolve();
      });
    }
  });
}
