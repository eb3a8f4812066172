import { readdirSync, readFileSync } from 'node:fs';
import { defineConfig } from 'vitest/config';
import { JOURNEYS, OFFLINE, SLOW, WORKERS } from './vitest.config.js';

const sweeps = readdirSync('test', { recursive: true })
  .map((name) => `test/${name}`.replaceAll('\\', '/'))
  .filter((path) => path.endsWith('.test.ts') && readFileSync(path, 'utf8').includes('support/sizes.ts'));

export default defineConfig({
  test: {
    ...OFFLINE,
    name: 'long',
    // The command line's tests run again, this time with a process for each command.
    include: [...sweeps, 'test/cli/*.test.ts', `test/browser/!(${JOURNEYS}).test.ts`],
    env: { ...OFFLINE.env, LONG_TESTS: '1' },
    maxWorkers: WORKERS,
    testTimeout: 5 * SLOW,
  },
});
