import { expect, onTestFinished, test } from 'vitest';
import { findChromium, type Rig, type RigOptions, startRig } from './rig.ts';

/** Without Chromium it is skipped, and under CI it fails. */
export const browserTest = test.skipIf(!findChromium() && !process.env.CI);

/** A rig that ends with the current test, which fails if a page logs an error that is not `expected`. */
export async function testRig(options: RigOptions & { expected?: RegExp } = {}): Promise<Rig> {
  const { expected, ...rest } = options;
  const rig = await startRig(rest);
  onTestFinished(async () => {
    const errors = rig.errors.filter((error) => !expected?.test(error));
    await rig.close();
    expect(errors).toEqual([]);
  });
  return rig;
}
