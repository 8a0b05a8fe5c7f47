import { randomUUID } from 'node:crypto';
import { call } from './service.mjs';

const { project: projectId, dataset: datasetId } = JSON.parse(process.env.MILLRACE_CONNECTION_DB);
export const PROJECT = `/bigquery/v2/projects/${projectId}`;
export const DATASET = { projectId, datasetId };
const { location } = await call('GET', `${PROJECT}/datasets/${datasetId}`);

export function newJob(configuration) {
  return { jobReference: { projectId, location, jobId: randomUUID() }, configuration };
}

/** Gives the address of the query's results. */
export async function startQuery(query) {
  const job = newJob({ query: { query, useLegacySql: false, defaultDataset: DATASET } });
  await call('POST', `${PROJECT}/jobs`, job);
  return `${PROJECT}/queries/${job.jobReference.jobId}?location=${location}`;
}
