import type { Job } from './job.ts';
import { codeJobs } from './jobs/code.ts';
import { conformJobs } from './jobs/conform.ts';
import { connectorJobs } from './jobs/connector.ts';
import { databaseJobs } from './jobs/database.ts';
import { everydayJobs } from './jobs/everyday.ts';
import { fileJobs } from './jobs/file.ts';
import { formatJobs } from './jobs/format.ts';
import { listJobs } from './jobs/list.ts';
import { marketoJobs } from './jobs/marketo.ts';
import { messageJobs } from './jobs/messages.ts';
import { referenceJobs } from './jobs/reference.ts';
import { salesforceJobs } from './jobs/salesforce.ts';
import { shapeJobs } from './jobs/shapes.ts';
import { sheetsJobs } from './jobs/sheets.ts';
import { storageJobs } from './jobs/storage.ts';
import { syncJobs } from './jobs/syncs.ts';
import { tableJobs } from './jobs/tables.ts';
import { textFormatJobs } from './jobs/text-formats.ts';

export const JOBS: readonly Job[] = [
  ...syncJobs,
  ...databaseJobs,
  ...formatJobs,
  ...fileJobs,
  ...referenceJobs,
  ...conformJobs,
  ...listJobs,
  ...codeJobs,
  ...connectorJobs,
  ...salesforceJobs,
  ...marketoJobs,
  ...everydayJobs,
  ...textFormatJobs,
  ...storageJobs,
  ...tableJobs,
  ...sheetsJobs,
  ...messageJobs,
  ...shapeJobs,
];
