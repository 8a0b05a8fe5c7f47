import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{packages,blocks,apps,bench,test}/**/*.test.ts'],
    globalSetup: 'test/browser/src/install-chromium.ts',
    // Most tests wait for servers, so even two cores have room for two files at once.
    maxWorkers: '100%',
    testTimeout: 60_000,
    hookTimeout: 120_000,
    env: {
      // No test may ask a cloud metadata service for credentials.
      AWS_EC2_METADATA_DISABLED: 'true',
      METADATA_SERVER_DETECTION: 'none',
      // A zone far from UTC, with a half-hour offset, shows any result that depends on the machine.
      TZ: 'Asia/Kolkata',
    },
  },
});
