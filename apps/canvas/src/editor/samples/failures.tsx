import { excerpt, stringifyJson, type Value } from '@millrace/values';
import { CircleAlert } from 'lucide-react';
import { Button } from '../../ui/button.tsx';
import styles from './samples.module.css';
import { useShownSamples } from './shown-samples.ts';

export function Failures() {
  const { failures, in: samples, setCurrent } = useShownSamples();
  const texts = samples.map(({ record }) => stringifyJson(record));
  const placeOf = (record: Value | undefined) =>
    record === undefined ? -1 : texts.indexOf(stringifyJson(record));
  return (
    <ul aria-label="Failures" className={styles.failures}>
      {failures.map(({ record, cause }, at) => {
        const place = placeOf(record);
        return (
          <li key={at}>
            <CircleAlert />
            <div className="grow">
              <p>{cause}</p>
              {record !== undefined && <code className="clipped muted">{excerpt(record)}</code>}
            </div>
            {place !== -1 && samples.length > 1 && (
              <Button small kind="quiet" onClick={() => setCurrent(place)}>
                Use sample {place + 1}
              </Button>
            )}
          </li>
        );
      })}
    </ul>
  );
}
