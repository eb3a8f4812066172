// Builds lib/: the command line, the thread that runs the script, and the page.
import { chmod, copyFile } from 'node:fs/promises';
import { build } from 'esbuild';

/** @type {import('esbuild').BuildOptions} */
export const FOR_NODE = {
  bundle: true,
  platform: 'node',
  format: 'esm',
  target: 'node20',
  logLevel: 'warning',
  // The run-time dependencies. Everything else is bundled, so that installing the package stays small.
  external: [
    '@borgar/fx',
    '@xmldom/xmldom',
    'chardet',
    'cli-progress',
    'cli-table3',
    'commander',
    'entities',
    'fflate',
    'iconv-lite',
    'jsonc-parser',
    'mammoth',
    'numfmt',
    'open',
    'papaparse',
    'proper-lockfile',
    'read-excel-file',
    'saxes',
    'unpdf',
    'wrap-ansi',
    'write-file-atomic',
  ],
};

export async function buildLocal() {
  await Promise.all([
    build({
      ...FOR_NODE,
      entryPoints: { cli: 'local/cli/main.ts' },
      outdir: 'lib',
      splitting: true,
      chunkNames: 'chunks/[name]-[hash]',
      banner: { js: '#!/usr/bin/env node' },
    }),
    // CommonJS, because a thread that needs no module loader starts sooner, and a run starts nine.
    build({ ...FOR_NODE, entryPoints: ['local/emulator/thread.ts'], format: 'cjs', outfile: 'lib/thread.cjs' }),
    build({
      entryPoints: ['local/page/browser/page.ts', 'local/page/browser/script-run.ts'],
      outdir: 'lib/page',
      bundle: true,
      minify: true,
      target: 'es2022',
      logLevel: 'warning',
    }),
  ]);
  await Promise.all([copyFile('local/page/browser/index.html', 'lib/page/index.html'), chmod('lib/cli.js', 0o755)]);
}
