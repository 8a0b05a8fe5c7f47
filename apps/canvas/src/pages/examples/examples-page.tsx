import { LayoutGrid } from 'lucide-react';
import { useCatalogue } from '../../api/catalogue.ts';
import { useApi } from '../../api/queries.ts';
import { EmptyState, Loaded } from '../../ui/display.tsx';
import { ForRole } from '../../ui/for-role.tsx';
import { Page } from '../../ui/page.tsx';
import { ExampleCard } from './example-card.tsx';
import styles from './examples.module.css';

export default function ExamplesPage() {
  return (
    <ForRole least="editor" title="Examples">
      <Examples />
    </ForRole>
  );
}

function Examples() {
  const catalogue = useCatalogue();
  const query = useApi('GET /api/examples', {});
  const description = (
    <>
      Working flows to copy and change. Those marked “Sample CRM” read a small API that{' '}
      <code>npm start</code> or <code>millrace serve --examples</code> serves.
    </>
  );
  return (
    <Page title="Examples" description={description}>
      <Loaded query={query}>
        {({ examples }) =>
          examples.length === 0 ? (
            <EmptyState icon={LayoutGrid} title="No examples">
              This installation has none. Start a flow of your own from the Flows page.
            </EmptyState>
          ) : (
            <div className={styles.gallery}>
              {examples.map((example) => (
                <ExampleCard key={example.id} example={example} catalogue={catalogue} />
              ))}
            </div>
          )
        }
      </Loaded>
    </Page>
  );
}
