// Runs the built script, one execution at a time, each with fresh globals. Service calls block on the main thread.
import { existsSync, readFileSync } from 'node:fs';
import vm from 'node:vm';
import { parentPort, receiveMessageOnPort, workerData } from 'node:worker_threads';
import { messageOf } from '../../src/base/user-error.ts';
import { loaderOf } from './code-cache.js';
import type { CallReply, Handle, Json, StartMessage, ThreadMessage, ThreadSetup } from './protocol.ts';
import { SERVICE_NAMES } from './protocol.ts';
import { Realm } from './realm.ts';
import { resultToJson } from './script-values.ts';

const { code, replies, signal } = workerData as ThreadSetup;

const LOADER = new vm.Script(loaderOf(code.source), {
  filename: code.path,
  cachedData: existsSync(code.cachePath) ? readFileSync(code.cachePath) : undefined,
});

function post(message: ThreadMessage): void {
  parentPort?.postMessage(message);
}

let skewMs = 0;
const newRealm = (): Realm => new Realm(LOADER, SERVICE_NAMES, () => Date.now() + skewMs);

function execute({ global: realm, load }: Realm, { functionName, argumentsJson, globals }: StartMessage): string {
  const handles = new WeakMap<object, number>();

  const revive = (_key: string, value: unknown): unknown => {
    if (typeof value !== 'object' || value === null) return value;
    if ('$date' in value) return new realm.Date(value.$date as number);
    return '$handle' in value ? proxyFor(value as Handle) : value;
  };

  const encode = (value: unknown): unknown => {
    if (typeof value !== 'object' || value === null) return value;
    if (handles.has(value)) return { $handle: handles.get(value) };
    // A grid of cells is too large to walk, and its first cell tells it from a grid of services.
    if (Array.isArray(value))
      return typeof (Array.isArray(value[0]) ? value[0][0] : value[0]) === 'object' ? value.map(encode) : value;
    if (value instanceof realm.Date) return value;
    return Object.fromEntries(Object.entries(value).map(([name, part]) => [name, encode(part)]));
  };

  const callService = (handle: number, method: string, args: unknown[]): unknown => {
    post({ type: 'call', handle, method, args: args.map(encode) });
    // A loop, because the wake-up for the previous reply can arrive late, when this call has no reply yet.
    while (Atomics.load(signal, 0) === 0) Atomics.wait(signal, 0, 0);
    Atomics.store(signal, 0, 0);
    const reply = receiveMessageOnPort(replies)?.message as CallReply;
    skewMs = reply.skewMs;
    if ('error' in reply) throw new realm.Error(reply.error);
    if ('text' in reply) return reply.text;
    // Parsed by the script's own JSON, so that arrays and dates pass its instanceof.
    const parse = ({ json, revive: revives }: Json) =>
      json === undefined ? undefined : realm.JSON.parse(json, revives ? revive : undefined);
    const result = parse(reply);
    for (let page = receiveMessageOnPort(replies); page; page = receiveMessageOnPort(replies))
      result.push(...parse(page.message));
    return result;
  };

  function proxyFor({ $handle, constants = {}, answers }: Handle): object {
    const call = (name: string, args: unknown[]): unknown => {
      const known = args.every((argument) => typeof argument === 'string')
        ? answers?.[`${name}(${args.join()})`]
        : undefined;
      return known ?? callService($handle, name, args);
    };
    const proxy = new Proxy(constants, {
      get(target, name) {
        if (typeof name === 'symbol' || name === 'then' || name === 'toJSON') return undefined;
        return Object.hasOwn(target, name) ? strictEnum(name, target[name]) : (...args: unknown[]) => call(name, args);
      },
    });
    handles.set(proxy, $handle);
    return proxy;
  }

  const strictEnum = (enumName: string, members: unknown): unknown =>
    new Proxy(members as Record<string | symbol, unknown>, {
      get(target, name) {
        if (name in target) return target[name];
        throw new realm.Error(`The emulator does not implement ${enumName}.${String(name)}.`);
      },
    });

  try {
    for (const [name, handle] of Object.entries(globals)) Reflect.set(realm, name, proxyFor(handle));
    const entryPoint = Object.entries(load()).find(([name]) => name === functionName)?.[1];
    if (!entryPoint) throw new Error(`Script function not found: ${functionName}`);
    return resultToJson(entryPoint(...realm.JSON.parse(argumentsJson)));
  } finally {
    for (const name of SERVICE_NAMES) Reflect.set(realm, name, undefined);
  }
}

/** Left to itself, V8 lets megabytes of garbage gather in each of a run's threads. */
const EXECUTIONS_PER_COLLECTION = 6;
let executions = 0;
let collectGarbage: (() => void) | undefined;

let current = newRealm();

// The first load is the slow one, and a thread is often started before it is needed.
try {
  current.load();
} catch {
  // The script needs a service in order to load, or its fault will come again.
}
if (!current.isAsNew()) current = newRealm();

parentPort?.on('message', (start: StartMessage) => {
  skewMs = start.skewMs;
  try {
    post({ type: 'return', json: execute(current, start) });
  } catch (error) {
    post({ type: 'throw', message: messageOf(error) });
  }
  if (!current.isAsNew()) current = newRealm();
  if (!start.savesMemory || ++executions % EXECUTIONS_PER_COLLECTION > 0) return;
  collectGarbage ??= vm.runInNewContext('gc');
  collectGarbage?.();
});
