import { findMinio } from '@millrace/testing/storage';
import { salesFiles, salesToMerge, sampleApi } from '../fixtures.ts';
import { type Job, USUAL_MEGABYTES } from '../job.ts';
import { S3_CONNECTION, withS3 } from '../s3.ts';

export const syncJobs: readonly Job[] = [
  {
    name: 'api-to-csv',
    measured: { flow: 'api-to-csv' },
    baseline: { script: 'api-to-csv' },
    output: 'out/companies.csv',
    sizes: [200_000, 2_000_000],
    target: { ratio: 1.3, megabytes: USUAL_MEGABYTES },
    prepare: (rows) => sampleApi({ rows }),
  },
  {
    name: 'csv-enrich',
    measured: { flow: 'csv-enrich' },
    baseline: { script: 'csv-enrich' },
    output: 'out/sales.jsonl',
    sizes: [1_000_000, 10_000_000],
    target: { ratio: 1.3, megabytes: USUAL_MEGABYTES },
    prepare: salesFiles,
  },
  {
    name: 'fan-out',
    measured: { flow: 'fan-out' },
    baseline: { script: 'fan-out' },
    output: 'out/scores.csv',
    sizes: [2000],
    target: { ratio: 1.1, megabytes: USUAL_MEGABYTES },
    prepare: (rows) => sampleApi({ rows, latency: 20 }),
  },
  {
    name: 'one-record',
    measured: { flow: 'api-to-csv' },
    baseline: { script: 'api-to-csv' },
    output: 'out/companies.csv',
    sizes: [1, 1],
    target: { seconds: 0.25, megabytes: USUAL_MEGABYTES },
    prepare: (rows) => sampleApi({ rows }),
  },
  {
    name: 'first-load',
    measured: {
      flow: 'api-to-csv',
      settings: {
        companies: {
          query: { limit: 1000, updatedSince: '{{ $pointer }}' },
          incremental: { field: 'updatedAt' },
        },
        file: { mode: 'append' },
      },
    },
    baseline: { flow: 'api-to-csv', settings: { file: { mode: 'append' } } },
    output: 'out/companies.csv',
    hasFreshHome: true,
    sizes: [200_000, 2_000_000],
    target: { ratio: 1.15, megabytes: USUAL_MEGABYTES },
    prepare: (rows) => sampleApi({ rows }),
  },
  {
    name: 'merge',
    measured: { flow: 'merge', startsFrom: 'sales.csv' },
    baseline: { flow: 'rewrite' },
    output: 'out/sales.csv',
    sizes: [1_000_000],
    target: { ratio: 1, megabytes: USUAL_MEGABYTES },
    prepare: salesToMerge,
  },
  {
    name: 'to-s3',
    measured: {
      flow: 'csv-enrich',
      settings: { file: { connection: S3_CONNECTION } },
      writesToS3: true,
    },
    baseline: { flow: 'csv-enrich' },
    output: 'out/sales.jsonl',
    sizes: [1_000_000],
    target: { megabytes: 250 },
    lacks: async () => ((await findMinio()) ? undefined : '`minio` or `micromamba` on PATH'),
    prepare: async (rows, folder) => withS3(await salesFiles(rows, folder)),
  },
];
