// The add-on for a Marketplace listing: the same code, with the allowlist that Google asks of a versioned deployment.
import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { buildAddon } from './addon.js';

export async function buildMarketplace(folder: string, allowlist: readonly string[]): Promise<void> {
  // clasp would push anything left over.
  await rm(folder, { recursive: true, force: true });
  await buildAddon(folder);
  const path = join(folder, 'appsscript.json');
  const manifest: object = JSON.parse(await readFile(path, 'utf8'));
  await writeFile(path, `${JSON.stringify({ ...manifest, urlFetchWhitelist: allowlist }, null, 2)}\n`);
}
