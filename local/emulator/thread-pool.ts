import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '../package-root.ts';
import { codeCacheName, optimiseLater } from './code-cache.js';
import type { ScriptCode } from './protocol.ts';
import { ScriptThread, type ThreadSize } from './script-thread.ts';

/** The threads that have one script compiled. They keep nothing of an execution, so emulators may share a pool. */
export class ThreadPool {
  private readonly code: ScriptCode;
  private readonly idle: Record<ThreadSize, ScriptThread[]> = { small: [], large: [] };
  private readonly wanted = { small: 0, large: 0 };

  constructor(scriptFolder: string) {
    optimiseLater();
    const path = join(scriptFolder, 'Code.js');
    const source = readFileSync(path, 'utf8');
    this.code = { path, source, cachePath: packagePath('lib', codeCacheName(source)) };
  }

  take(size: ThreadSize = 'large'): ScriptThread {
    this.wanted[size] = 0;
    const thread = this.idle[size].pop();
    return thread?.isAlive ? thread : new ScriptThread(this.code, size);
  }

  giveBack(thread: ScriptThread): void {
    thread.rest();
    this.idle[thread.size].push(thread);
  }

  /** Starts threads until there are so many, or one is taken. They start one by one, so as to leave a core for other work. */
  warmUp(size: ThreadSize, threads: number): void {
    this.wanted[size] = threads;
    if (this.idle[size].length >= threads) return;
    const thread = new ScriptThread(this.code, size);
    this.idle[size].unshift(thread);
    thread.whenOnline(() => this.warmUp(size, this.wanted[size]));
  }

  /** Ends the idle threads of these sizes. */
  async close(sizes: readonly ThreadSize[] = ['small', 'large']): Promise<void> {
    for (const size of sizes) this.wanted[size] = 0;
    const threads = sizes.flatMap((size) => this.idle[size].splice(0));
    await Promise.all(threads.map((thread) => thread.terminate()));
  }
}

let addonPool: ThreadPool | undefined;

/** The process has one pool for the built add-on, since starting a thread costs as much as several executions. */
export function addonThreads(): ThreadPool {
  addonPool ??= new ThreadPool(packagePath('dist'));
  return addonPool;
}
