export const runScript = `
import { api, attempt, badge, byId, element, showAccount, table, when } from './common.js';

const wantedStage = new URLSearchParams(location.hash.slice(1)).get('stage');

function blockTable(ids, blocks) {
  const rows = ids
    .filter((id) => Object.hasOwn(blocks, id))
    .map((id) => [id, ...['in', 'out', 'rejected'].map((key) => blocks[id][key].toLocaleString())]);
  return table(['Block', 'In', 'Out', 'Rejected'], rows, 'No block has run.');
}

const failure = (message) => element('p', { className: 'failure' }, message);

function stageSection({ id, status, error, reason, blocks }, report) {
  return element(
    'section',
    { className: id === wantedStage ? 'stage wanted' : 'stage', tabIndex: -1 },
    element('h2', {}, 'Stage ' + id + ' ', badge(status)),
    error ? failure(error.message) : (reason ?? ''),
    blockTable(blocks, report.blocks),
  );
}

function partsOf({ report, progress, error }) {
  const stages = report?.stages ?? [];
  const isExplained = stages.some((stage) => stage.error);
  return [
    error && !isExplained ? failure(error) : '',
    progress ? blockTable(Object.keys(progress), progress) : '',
    ...stages.map((stage) => stageSection(stage, report)),
  ];
}

async function showRun() {
  const run = await api('GET', location.pathname);
  const facts = { Run: run.id, Trigger: run.trigger, Started: when(run.startedAt), Ended: when(run.endedAt) };
  const terms = Object.entries(facts)
    .filter(([, fact]) => fact)
    .flatMap(([term, fact]) => [element('dt', {}, term), element('dd', {}, fact)]);
  document.title = run.flow + ' · Millrace';
  document.querySelector('h1').replaceChildren(run.flow + ' ', badge(run.status));
  byId('run').replaceChildren(element('dl', {}, ...terms), ...partsOf(run));
  document.querySelector('.wanted')?.focus();
  if (!run.endedAt) setTimeout(() => attempt(showRun), 2000);
}

attempt(async () => {
  await showAccount();
  await showRun();
});
`;
