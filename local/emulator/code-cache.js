// V8's compiled form of Code.js, made by the build. A thread that starts from it has nothing left to parse.
import { createHash } from 'node:crypto';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';

/**
 * V8 accepts a cache for any source of the same length, so the file is named for the source and for this Node.
 * @param {string} source
 */
export function codeCacheName(source) {
  const node = JSON.stringify([process.versions, process.platform, process.arch]);
  return `${createHash('sha1').update(node).update(source).digest('hex')}.cache`;
}

/**
 * The script as a function, each call of which runs its top level anew. Google finds entry points by reading the source, and
 * hides those that end in an underscore.
 * @param {string} source
 */
export function loaderOf(source) {
  const names = [...source.matchAll(/^function (\w*[^\W_])\(/gm)].map(([, name]) => name);
  // A function inside another can also begin a line.
  const entryPoints = names.map((name) => `${name}: typeof ${name} === 'function' ? ${name} : undefined`);
  return `(function () {${source}\nreturn { ${entryPoints.join()} };\n})`;
}

/**
 * Each execution has new classes and closures, so V8 soon throws away most of what it optimises. This has it wait for code that is
 * really hot. Later versions have no such flag, and a cheaper compiler for the rest.
 */
export function optimiseLater() {
  if (process.versions.v8.startsWith('11.3.')) setFlagsFromString('--interrupt-budget=1000000');
}

/**
 * Compiles every function, where V8 would wait for each one's first call.
 * @param {string} source
 */
export function makeCodeCache(source) {
  optimiseLater();
  setFlagsFromString('--no-lazy');
  const script = new Script(loaderOf(source));
  // A cache is only accepted under the flags that it was saved with.
  setFlagsFromString('--lazy');
  return script.createCachedData();
}
