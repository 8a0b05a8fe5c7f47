import { useId } from 'react';
import { useLocation } from 'wouter';
import type { Catalogue } from '../../api/catalogue.ts';
import { call, type ReplyOf } from '../../api/client.ts';
import { useAction } from '../../api/queries.ts';
import { TRIGGER_OFFERS } from '../../editor/graph/menus/offers.ts';
import { Words } from '../../schema-form/words.tsx';
import { BlockIcon } from '../../ui/block-icon.tsx';
import { Button } from '../../ui/button.tsx';
import { Badge } from '../../ui/display.tsx';
import styles from './examples.module.css';

type Example = ReplyOf<'GET /api/examples'>['examples'][number];

interface Props {
  example: Example;
  catalogue: Catalogue;
}

export function ExampleCard({ example, catalogue }: Props) {
  const { id, name, description, needsSampleApi } = example;
  const firstSentence = description.replace(/(?<=\.) .*/s, '');
  const headingId = useId();
  const [, navigate] = useLocation();
  const copy = useAction(
    async () => {
      const { text, freeId } = await call('GET /api/examples/:example', {
        params: { example: id },
      });
      return call('POST /api/flows', { body: { id: freeId, text } });
    },
    { refreshes: ['GET /api/flows'], onDone: (flow) => navigate(`/flows/${flow.id}`) },
  );

  return (
    <article aria-labelledby={headingId} className={styles.card}>
      <Chain example={example} catalogue={catalogue} />
      <div className={styles.words}>
        <h2 id={headingId}>{name}</h2>
        <p className="muted">
          <Words text={firstSentence} />
        </p>
      </div>
      <footer className="row">
        <Button aria-describedby={headingId} isBusy={copy.isPending} onClick={() => copy.mutate()}>
          Use this example
        </Button>
        <span className="grow" />
        {needsSampleApi && <Badge>Sample CRM</Badge>}
      </footer>
    </article>
  );
}

function Chain({ example: { triggers, blocks }, catalogue }: Props) {
  const links = [
    ...triggers.map((type) => TRIGGER_OFFERS.get(type)),
    ...blocks.map((type) => catalogue.get(type)),
  ].filter((link) => link !== undefined);
  return (
    <div
      role="img"
      aria-label={links.map(({ title }) => title).join(', ')}
      className={styles.chain}
    >
      {links.map(({ title, icon, family }, place) => (
        <span key={place} title={title} className={styles.link}>
          <BlockIcon icon={icon} family={family} />
        </span>
      ))}
    </div>
  );
}
