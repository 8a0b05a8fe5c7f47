import { ChevronRight } from 'lucide-react';
import { Link, useLocation } from 'wouter';
import { useApi } from '../../api/queries.ts';
import { FilterSelect, plainChoices } from '../../ui/filters.tsx';
import { useConnectionTypes } from '../connections/connection-types.ts';
import styles from './files.module.css';
import { hrefOf, type Place } from './place.ts';

/** The choice of storage, and the way down to this folder. */
export function PlaceBar({ connection, folder }: Place) {
  const [, navigate] = useLocation();
  const types = useConnectionTypes().data?.types ?? [];
  const storages = (useApi('GET /api/connections', {}).data?.connections ?? [])
    .filter((each) => types.some(({ type, gives }) => type === each.type && gives === 'storage'))
    .map(({ name }) => name);
  const names = folder === '' ? [] : folder.split('/');
  const steps = ['All files', ...names].map((name, depth) => ({
    name,
    folder: names.slice(0, depth).join('/'),
  }));

  return (
    <>
      {(storages.length > 0 || connection) && (
        <FilterSelect
          label="Storage"
          all="This server"
          choices={plainChoices(storages)}
          value={connection}
          onChange={(chosen) => navigate(hrefOf({ connection: chosen, folder: '' }))}
        />
      )}
      <nav aria-label="Folders" className={styles.steps}>
        {steps.map((step) => (
          <span key={step.folder}>
            {step.folder !== '' && <ChevronRight />}
            <Link
              href={hrefOf({ connection, folder: step.folder })}
              aria-current={step.folder === folder ? 'location' : undefined}
            >
              {step.name}
            </Link>
          </span>
        ))}
      </nav>
    </>
  );
}
