import { afterAll, beforeAll, describe } from 'vitest';
import { ENGINES } from './engines.ts';
import { Lab } from './lab.ts';
import { commitScenarios } from './scenarios/commit.ts';
import { crashScenarios } from './scenarios/crash.ts';
import { foldScenarios, stageScenarios } from './scenarios/overlaps.ts';
import { OWN_SCENARIOS } from './scenarios/own.ts';
import { queryScenarios } from './scenarios/query.ts';
import { resumeScenarios } from './scenarios/resume.ts';
import { splitScenarios } from './scenarios/split.ts';
import { syncScenarios } from './scenarios/sync.ts';
import { valueScenarios } from './scenarios/values.ts';
import { writeScenarios } from './scenarios/write.ts';

for (const engine of ENGINES) {
  describe.skipIf(!(await engine.isAtHand()))(engine.name, () => {
    const lab = new Lab(engine);
    beforeAll(() => lab.start());
    afterAll(() => lab.running.stop());

    describe('queries', () => queryScenarios(lab));
    describe('writes', () => writeScenarios(lab));
    describe('records with one key', () => foldScenarios(lab));
    describe('writes in one stage', () => stageScenarios(lab));
    describe('values', () => valueScenarios(lab));
    describe('syncs', () => syncScenarios(lab));
    describe('splits', () => splitScenarios(lab));
    describe('commits', () => commitScenarios(lab));
    describe('resumes', () => resumeScenarios(lab));
    describe('crashes', () => crashScenarios(lab));
    describe('its own', () => OWN_SCENARIOS[engine.kind](lab));
  });
}
