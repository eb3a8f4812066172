// jStat is published as one file that cannot be tree-shaken. This builds it from only the sources that Catchrate uses.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';

const SOURCES = ['core', 'special', 'distribution'];
const DISTRIBUTIONS = ['normal', 'studentt'];

const METHODS_OF_A_DISTRIBUTION = /^jStat\.extend\(jStat\.(\w+), \{$.*?^\}\);/gms;

/** @type {import('esbuild').Plugin} */
export const smallJStat = {
  name: 'small-jstat',
  setup({ onLoad }) {
    onLoad({ filter: /jstat[\\/]dist[\\/]jstat\.js$/ }, async ({ path }) => {
      const sources = await Promise.all(SOURCES.map((name) => readFile(join(path, `../../src/${name}.js`), 'utf8')));
      const used = sources
        .join('\n')
        .replace(METHODS_OF_A_DISTRIBUTION, (methods, name) => (DISTRIBUTIONS.includes(name) ? methods : ''));
      return { contents: `${used}\nmodule.exports = jStat;` };
    });
  },
};
