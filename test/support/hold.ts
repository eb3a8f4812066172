import type { Page } from 'playwright-core';

export interface Held {
  /** How many calls of the action have been made. */
  calls(): number;
  /** Lets them through, and those that follow. */
  release(): void;
  /** Loses them, and those that follow, as a broken connection does. */
  lose(): void;
  /** Stops watching the action. */
  end(): Promise<void>;
}

/** A slow server: calls of this action get no reply until the test says so. */
export async function hold(page: Page, action: string): Promise<Held> {
  let calls = 0;
  let decide = (_goesThrough: boolean): void => {};
  const decided = new Promise<boolean>((resolve) => {
    decide = resolve;
  });
  await page.route('**/api/**', async (route) => {
    if (!route.request().postData()?.includes(`"${action}"`)) return route.fallback();
    calls++;
    await ((await decided) ? route.fallback() : route.abort());
  });
  return {
    calls: () => calls,
    release: () => decide(true),
    lose: () => decide(false),
    end() {
      decide(true);
      return page.unrouteAll({ behavior: 'wait' });
    },
  };
}
