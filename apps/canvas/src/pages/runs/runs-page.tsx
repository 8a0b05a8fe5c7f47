import { Page } from '../../ui/page.tsx';
import { RunsList } from './runs-list.tsx';

export default function RunsPage() {
  return (
    <Page title="Runs">
      <RunsList />
    </Page>
  );
}
