import type { Execution } from '../execution.ts';
import { expectArgument, Service } from '../service.ts';

export function propertiesService(execution: Execution): Service {
  const { account, environment } = execution;
  const countCall = (): void => {
    if (++account.propertyCalls > environment.limits.dailyPropertyCalls)
      throw new Error('Service invoked too many times for one day: properties.');
  };
  const properties: Service = new Service('Properties', {
    getProperty(key: string) {
      countCall();
      return account.properties.get(key) ?? null;
    },
    deleteProperty(key: string) {
      countCall();
      account.properties.delete(key);
      account.onPropertiesChange?.();
      return properties;
    },
    setProperty(key: string, value: string) {
      countCall();
      expectArgument(typeof key === 'string' && typeof value === 'string', 'Properties.setProperty');
      if (Buffer.byteLength(value) > environment.limits.propertyBytes) throw new Error('Argument too large: value');
      const stored = [...new Map(account.properties).set(key, value)].flat().join('');
      if (Buffer.byteLength(stored) > environment.limits.propertyStoreBytes)
        throw new Error('You have exceeded the property storage quota.');
      account.properties.set(key, value);
      account.onPropertiesChange?.();
      return properties;
    },
  });
  return new Service('PropertiesService', {
    getUserProperties() {
      execution.requireAuthorization('PropertiesService.getUserProperties');
      return properties;
    },
  });
}

export function cacheService(execution: Execution): Service {
  const { account } = execution;
  const { clock, limits } = execution.environment;
  const get = (key: string): string | null => {
    const entry = account.cache.get(key);
    return entry && entry.expires > clock.now() ? entry.value : null;
  };
  const put = (key: string, value: string, seconds?: number): void => {
    expectArgument(Number.isInteger(seconds ?? 0), 'Cache.put');
    if (key.length > limits.cacheKeyCharacters) throw new Error('Argument too large: key');
    if (Buffer.byteLength(value) > limits.cacheValueBytes) throw new Error('Argument too large: value');
    if (account.cache.size >= limits.cacheItems) {
      for (const oldest of [...account.cache.keys()].slice(0, limits.cacheItems / 10)) account.cache.delete(oldest);
    }
    account.cache.set(key, { value, expires: clock.now() + Math.min(seconds ?? 600, limits.cacheSeconds) * 1000 });
  };
  const cache = new Service('Cache', {
    get,
    put,
    getAll: (keys: string[]) =>
      Object.fromEntries(keys.map((key) => [key, get(key)]).filter(([, value]) => value !== null)),
    putAll(values: Record<string, string>, seconds?: number) {
      for (const [key, value] of Object.entries(values)) put(key, value, seconds);
    },
    removeAll(keys: string[]) {
      for (const key of keys) account.cache.delete(key);
    },
  });
  return new Service('CacheService', {
    getUserCache() {
      execution.requireAuthorization('CacheService.getUserCache');
      return cache;
    },
  });
}
