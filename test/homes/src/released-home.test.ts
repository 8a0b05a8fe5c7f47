import { test } from 'vitest';
import {
  expectInterruptedRunsToEnd,
  expectWhole,
  releasedHome,
  serveFixture,
} from './serve-fixture.ts';

test('a home that 0.3.0 made opens whole, and its pending commit is finished once', async () => {
  const fixture = releasedHome();
  const server = await serveFixture(fixture);
  await expectInterruptedRunsToEnd(server, fixture);
  await expectWhole(server, fixture);
});
