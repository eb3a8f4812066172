import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { defineConfig } from 'vitest/config';

export const SLOW = 180_000;

/** Tests often wait for a timer or a browser, so one worker more than there are cores keeps them all busy. */
export const WORKERS = Math.min(8, availableParallelism() + 1);

/** It needs a process of its own, since V8 counts only code that is loaded after the counting has begun. */
const COUNTS_WORK = 'test/unit/slow-paths.test.ts';

/** A browser test costs about ten seconds, so `npm test` has the ways to a decision, and `test:long` every other screen. */
export const JOURNEYS = 'journeys|log-journey|home|one-page';

export const OFFLINE = {
  name: 'offline',
  include: ['test/**/*.test.ts'],
  exclude: ['test/live/**', 'test/install/**', COUNTS_WORK],
  globalSetup: ['test/support/announce-skips.ts', 'test/support/bare-page.ts'],
  // A worker keeps its modules, the emulator's threads and its browser from one file to the next.
  isolate: false,
  // Commands keep digests of what they write, which must not gather in the developer's own folder.
  env: { CATCHRATE_HOME: join(tmpdir(), `catchrate-test-home-${process.getuid?.() ?? ''}`) },
  testTimeout: SLOW,
  hookTimeout: SLOW,
  expect: { poll: { timeout: 30_000 } },
};

export default defineConfig({
  test: {
    maxWorkers: WORKERS,
    projects: [
      { test: { ...OFFLINE, exclude: [...OFFLINE.exclude, `test/browser/!(${JOURNEYS}).test.ts`] } },
      { test: { name: 'counting', include: [COUNTS_WORK], testTimeout: SLOW } },
      { test: { name: 'live', include: ['test/live/*.test.ts'], testTimeout: 5 * SLOW } },
      { test: { name: 'install', include: ['test/install/*.test.ts'], testTimeout: 5 * SLOW } },
    ],
  },
});
