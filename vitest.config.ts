import { defineConfig } from 'vitest/config';

/** Tests that run on SQLite and then again on PostgreSQL. */
const ON_BOTH_DATABASES = [
  'packages/store/src/*.test.ts',
  'packages/engine/src/commit/commit.test.ts',
  'packages/host/src/connections/budget.test.ts',
  'apps/server/src/access/{audit,grants,users}.test.ts',
  'apps/server/src/catalog/catalog.test.ts',
  'apps/server/src/flows/{listing,publishing}.test.ts',
  'apps/server/src/notices/routes.test.ts',
  'apps/server/src/operations/retention.test.ts',
  'apps/server/src/runs/{history,rejects,runs}.test.ts',
  'apps/server/src/schedules/scheduler.test.ts',
  'apps/server/src/studio/pins.test.ts',
  'apps/server/src/webhooks/{intake,refusal-history,secrets}.test.ts',
];

export default defineConfig({
  test: {
    projects: [
      {
        extends: true,
        test: {
          name: 'main',
          include: ['{packages,blocks,apps,bench,test}/**/*.test.ts'],
          globalSetup: 'test/browser/src/install-chromium.ts',
        },
      },
      {
        extends: true,
        test: {
          name: 'postgres',
          include: ON_BOTH_DATABASES,
          globalSetup: 'packages/testing/src/on-postgres/start.ts',
          setupFiles: 'packages/testing/src/on-postgres/redirect-homes.ts',
        },
      },
    ],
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
