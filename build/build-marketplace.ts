import { program } from 'commander';
import { allowlistWith, allowOption, describeAllowlist } from './allowlist.ts';
import { MARKETPLACE } from './deployment.js';
import { buildMarketplace } from './marketplace.ts';

const { allow } = program
  .name('npm run build:marketplace --')
  .addOption(allowOption())
  .parse()
  .opts<{ allow: string[] }>();

const allowlist = allowlistWith(allow);
await buildMarketplace(MARKETPLACE.folder, allowlist);
console.log(`The add-on is in ${MARKETPLACE.folder}/. ${describeAllowlist(allowlist)}`);
