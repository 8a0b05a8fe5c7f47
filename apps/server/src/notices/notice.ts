import type { Findings } from '@millrace/engine';
import { z } from '@millrace/kit';
import type { EndedRun } from '@millrace/store/server/follow-ups';
import type { PublishedFlow } from '../flows/published-flows.ts';

const LONGEST_NAME = 100;
const LONGEST_DETAIL = 1500;

export const noticeSchema = z.object({
  kind: z.enum(['failure', 'recovery', 'warning', 'silence', 'test']),
  flow: z.string(),
  run: z.string().optional(),
  stage: z.string().optional().describe('The first stage that failed.'),
  title: z.string().describe('One line.'),
  detail: z.string(),
  link: z.string(),
});

export type Notice = z.output<typeof noticeSchema>;

/** Words the notices of one flow. `serverUrl` has no last slash. */
export class NoticeWriter {
  constructor(
    private readonly flow: PublishedFlow,
    private readonly serverUrl: string,
  ) {}

  failure(run: EndedRun, report: Findings | undefined): Notice {
    const stage = report?.stages.find(({ status }) => status === 'failed');
    const cause = stage?.error?.message ?? run.error ?? 'It gave no cause.';
    if (!stage) return this.#ofRun('failure', run, 'failed', cause);
    const notice = this.#ofRun('failure', run, `failed at stage "${stage.id}"`, cause);
    const link = `${notice.link}#stage=${encodeURIComponent(stage.id)}`;
    return { ...notice, stage: stage.id, link };
  }

  warning(run: EndedRun, report: Findings | undefined): Notice {
    const lines = Object.entries(report?.blocks ?? {}).flatMap(([id, { rejected, notes }]) => [
      ...(rejected > 0 ? [`${id}: ${rejected} rejected.`] : []),
      ...notes.filter(({ level }) => level === 'warning').map(({ message }) => `${id}: ${message}`),
    ]);
    return this.#ofRun('warning', run, 'ended with warnings', lines.join('\n'));
  }

  recovery(run: EndedRun): Notice {
    const how = run.status === 'warned' ? ', with warnings' : '';
    return this.#ofRun('recovery', run, 'has recovered', `A run has succeeded${how}.`);
  }

  silence(hours: number, since: number): Notice {
    const period = hours === 1 ? '1 hour' : `${hours} hours`;
    const detail = `No run has succeeded since ${new Date(since).toISOString()}.`;
    return this.#ofFlow('silence', `has had no success for ${period}`, detail);
  }

  test(sender: string): Notice {
    return this.#ofFlow('test', 'can reach you', `This is a test, sent by ${sender}.`);
  }

  #ofRun(kind: Notice['kind'], run: EndedRun, news: string, detail: string): Notice {
    const about = `Run ${run.id} (${run.trigger}, ${run.mode}).`;
    const notice = this.#ofFlow(kind, news, `${shortened(detail, LONGEST_DETAIL)}\n${about}`);
    return { ...notice, run: run.id, link: `${this.serverUrl}/runs/${run.id}` };
  }

  #ofFlow(kind: Notice['kind'], news: string, detail: string): Notice {
    const { id, checked } = this.flow;
    // The title becomes a mail header.
    const name = (checked.document.name ?? id).replace(/[\s\p{Cc}]+/gu, ' ');
    const title = `"${shortened(name, LONGEST_NAME)}" ${news}`;
    const link = `${this.serverUrl}/flows/${encodeURIComponent(id)}`;
    return { kind, flow: id, title, detail, link };
  }
}

function shortened(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}
