/** Google's documented limits. The daily ones are a Workspace account's. */
export const GOOGLE_LIMITS = {
  executionMs: 360_000,
  simpleTriggerMs: 30_000,
  concurrentCalls: 10,
  cellCharacters: 50_000,
  fileCells: 10_000_000,
  dailyFetches: 100_000,
  urlCharacters: 2082,
  headerCount: 100,
  headerBytes: 8192,
  bodyBytes: 50 * 2 ** 20,
  dailyPropertyCalls: 500_000,
  propertyBytes: 9 * 1024,
  propertyStoreBytes: 500 * 1024,
  cacheItems: 1000,
  cacheKeyCharacters: 250,
  cacheValueBytes: 100 * 1024,
  cacheSeconds: 21_600,
};

export type Limits = typeof GOOGLE_LIMITS;

export const PERSONAL_LIMITS: Limits = { ...GOOGLE_LIMITS, dailyFetches: 20_000, dailyPropertyCalls: 50_000 };
