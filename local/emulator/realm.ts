// Google gives each execution new globals. Here each runs the script's top level anew, and gets built-ins that are as good as new:
// V8 would otherwise have to learn the whole script again at every call.
import vm from 'node:vm';

/** Nothing past ES2020 is known to be there, and reports on Intl conflict. */
const DOUBTFUL_BUILT_INS = [
  'globalThis.Intl',
  'globalThis.BigInt',
  'globalThis.WeakRef',
  'Object.hasOwn',
  'Object.groupBy',
  'Map.groupBy',
  ...['at', 'replaceAll', 'isWellFormed', 'toWellFormed'].map((name) => `String.prototype.${name}`),
  ...['at', 'findLast', 'findLastIndex', 'toSorted', 'toReversed', 'toSpliced', 'with'].map(
    (name) => `Array.prototype.${name}`,
  ),
];

/** `samples` lead to the prototypes that no global names. */
const PREPARE = new vm.Script(`${DOUBTFUL_BUILT_INS.map((name) => `delete ${name};`).join('')}
({
  global: globalThis,
  samples: [[].keys(), new Map().keys(), new Set().keys(), ''[Symbol.iterator](), ''.matchAll(/a/g), function* () {}, async () => {}],
})`);

const isObject = (value: unknown): value is object => Object(value) === value;

/** Every built-in that a script could leave something on. The methods are too many to look over each time, so they are frozen. */
function builtInsFrom(roots: readonly object[]): object[] {
  const found = new Set(roots);
  for (const object of found) {
    const parts = Reflect.ownKeys(object).map((key) => Reflect.getOwnPropertyDescriptor(object, key)?.value);
    for (const part of [Reflect.getPrototypeOf(object), ...parts].filter(isObject)) {
      const isMethod = typeof part === 'function' && Reflect.ownKeys(part).map(String).join() === 'length,name';
      if (isMethod) Object.freeze(part);
      else found.add(part);
    }
  }
  return [...found];
}

/** A set of built-ins, with the script compiled for it. */
export class Realm {
  readonly global: typeof globalThis;
  /** Runs the script's top level, in a scope of its own, and gives its entry points. */
  readonly load: () => Record<string, ((...args: unknown[]) => unknown) | undefined>;
  private readonly builtIns: object[];
  private readonly untouched: unknown[];

  constructor(loader: vm.Script, serviceNames: readonly string[], now: () => number) {
    // Without DONT_CONTEXTIFY every global lookup goes through an interceptor, and Math is 50 times slower.
    const context = vm.createContext(vm.constants?.DONT_CONTEXTIFY ?? {});
    const { global, samples } = PREPARE.runInContext(context);
    // It is there once the emulator has begun to save memory, and is not for the script.
    global.gc &&= undefined;
    this.global = global;
    this.load = loader.runInContext(context);
    global.Date.now = Object.setPrototypeOf(now, global.Function.prototype);
    for (const name of serviceNames) global[name] = undefined;
    this.builtIns = builtInsFrom([global, ...samples]);
    this.untouched = this.state();
  }

  /** False once a script has added a global or changed a built-in, which the next execution must not see. */
  isAsNew(): boolean {
    const state = this.state();
    return state.length === this.untouched.length && state.every((part, at) => Object.is(part, this.untouched[at]));
  }

  private state(): unknown[] {
    const state: unknown[] = [];
    for (const object of this.builtIns) {
      state.push(Reflect.getPrototypeOf(object), Reflect.isExtensible(object));
      for (const key of Reflect.ownKeys(object)) {
        const { value, get, set, writable } = Reflect.getOwnPropertyDescriptor(object, key) as PropertyDescriptor;
        state.push(key, get ?? value, set ?? writable);
      }
    }
    return state;
  }
}
