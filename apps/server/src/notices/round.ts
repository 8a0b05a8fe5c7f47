import { randomUUID } from 'node:crypto';
import type { Database } from '@millrace/store';
import { addNotice, type Lane } from '@millrace/store/server/outbox';
import type { RunChange } from '../events.ts';
import type { PublishedFlow } from '../flows/published-flows.ts';
import { type Notice, NoticeWriter } from './notice.ts';

/** One transaction of follow-ups, and what is to be announced once it has committed. */
export class Round {
  readonly runs: RunChange[] = [];
  readonly lanes: Lane[] = [];

  constructor(
    readonly transaction: Database,
    readonly now: number,
    private readonly serverUrl: string,
  ) {}

  /** Puts a notice in the outbox for each of the flow's recipients. */
  async tell(flow: PublishedFlow, write: (writer: NoticeWriter) => Notice): Promise<void> {
    const notice = JSON.stringify(write(new NoticeWriter(flow, this.serverUrl)));
    const recipients = flow.checked.document.notices?.to ?? [];
    for (const recipient of new Set(recipients.map((each) => JSON.stringify(each)))) {
      const lane = { flow: flow.id, recipient };
      const row = { ...lane, id: randomUUID(), notice, created_at: this.now };
      await addNotice(this.transaction, row);
      this.lanes.push(lane);
    }
  }
}
