import { entriesOf, isSame, type Value } from '@millrace/values';
import { Zap } from 'lucide-react';
import { Link } from 'wouter';
import { fieldsAt, textAt, valueAt } from '../../editor/document/paths.ts';
import { useDraftState } from '../../editor/frame/draft-context.ts';
import { useEditor } from '../../editor/store.ts';
import { LinkButton } from '../../ui/button.tsx';
import { Columns } from '../../ui/cells.tsx';
import { Badge, Card, EmptyState, Loaded, Notice, Table } from '../../ui/display.tsx';
import { Page } from '../../ui/page.tsx';
import { Section } from '../../ui/section.tsx';
import { flowPath, isRunnable } from '../flows/flow-list.ts';
import { SchedulesTable } from '../schedules/schedules-table.tsx';
import { Notices } from './notices.tsx';
import { useVersion } from './use-version.ts';
import { WebhookAddress } from './webhook-address.tsx';

const PROOFS = new Map([
  ['secret', 'A call must carry the secret.'],
  ['github', 'A call must be signed as GitHub does it.'],
  ['stripe', 'A call must be signed as Stripe does it.'],
  ['slack', 'A call must be signed as Slack does it.'],
  ['standard', 'A call must be signed as Standard Webhooks are.'],
  ['none', 'Anyone who can reach the address may call it.'],
]);

export default function TriggersTab() {
  const flow = useDraftState((state) => state.saved);
  const published = useVersion(flow.id, flow.version ?? undefined);
  return (
    <Page
      isTab
      title="Triggers"
      description="What starts the published version, and who is told when it fails."
    >
      {isRunnable(flow) ? (
        <Loaded query={published}>{(document) => <Triggers published={document} />}</Loaded>
      ) : (
        <NoTriggers title={flow.isBroken ? 'This flow cannot run' : 'Not published yet'} />
      )}
    </Page>
  );
}

function NoTriggers({ title }: { title: string }) {
  const flowId = useEditor((state) => state.flowId);
  return (
    <EmptyState
      icon={Zap}
      title={title}
      actions={<LinkButton href={flowPath(flowId)}>Go to the canvas</LinkButton>}
    >
      Add a schedule or a webhook on the canvas, and publish the flow. Its times and addresses then
      appear here.
    </EmptyState>
  );
}

function Triggers({ published }: { published: Value }) {
  const flow = useDraftState((state) => state.saved);
  const drafted = useEditor(({ document }) => fieldsAt(document, ['triggers']));
  const triggers = fieldsAt(published, ['triggers']);
  const all = entriesOf(triggers);
  const ofType = (type: string) => all.filter(([, trigger]) => textAt(trigger, ['type']) === type);
  return (
    <>
      {!isSame(drafted, triggers) && (
        <Notice tone="accent">The draft’s triggers differ from these. Publish to use them.</Notice>
      )}
      {all.length > 0 && !flow.isActive && (
        <Notice tone="warn">The flow is inactive, so no trigger fires.</Notice>
      )}
      {all.length === 0 && <NoTriggers title="It runs only by hand" />}
      {ofType('schedule').length > 0 && (
        <Section title="Schedules">
          <SchedulesTable flows={[flow]} />
        </Section>
      )}
      {ofType('webhook').map(([name, trigger]) => (
        <Section
          key={name}
          title={`Webhook “${name}”`}
          description={PROOFS.get(textAt(trigger, ['auth']) ?? 'secret')}
        >
          <Card>
            <WebhookAddress flowId={flow.id} trigger={name} />
          </Card>
        </Section>
      ))}
      {ofType('flow').length > 0 && <FollowedFlows triggers={ofType('flow')} />}
      <Notices hasRecipients={valueAt(published, ['notices']) !== undefined} />
    </>
  );
}

function FollowedFlows({ triggers }: { triggers: [string, Value][] }) {
  return (
    <Section title="After other flows">
      <Table label="Flows that this one follows">
        <Columns names={['Trigger', 'Flow', 'When']} />
        <tbody>
          {triggers.map(([name, trigger]) => {
            const followed = textAt(trigger, ['flow']) ?? '';
            return (
              <tr key={name}>
                <td>
                  {name} {valueAt(trigger, ['disabled']) === true && <Badge>Disabled</Badge>}
                </td>
                <td>
                  <Link href={flowPath(followed)}>{followed}</Link>
                </td>
                <td>{textAt(trigger, ['on']) === 'failure' ? 'It fails' : 'It succeeds'}</td>
              </tr>
            );
          })}
        </tbody>
      </Table>
    </Section>
  );
}
