import { expect } from 'vitest';
import { browserTest, open } from '../support/browser-fixtures.ts';
import { FakeBatches } from '../support/fake-batches.ts';
import { FakeModel } from '../support/fake-model.ts';
import { freeGemini } from '../support/fake-vendors.ts';
import { KEY } from '../support/rig.ts';

async function pasteKey(transport, key) {
  const opened = await open({ google: { transport } });
  await opened.toKeyForm();
  await opened.sidebar.getByLabel('API key', { exact: true }).fill(key);
  return opened;
}

browserTest('a workspace is asked for only once Anthropic wants one', async () => {
  const vendor = new FakeBatches(new FakeModel());
  vendor.workspace = 'wrkspc_01';
  const { sidebar, press, inspect } = await pasteKey(vendor.transport, `sk-ant-${KEY}`);
  const box = sidebar.getByLabel('Workspace ID');
  expect(await box.count()).toBe(0);
  await press('Test and save');
  await box.fill('wrkspc_02');
  await inspect('key-workspace');
  await press('Test and save');
  await sidebar.getByText('This key cannot use that workspace').waitFor();
  await box.fill('wrkspc_01');
  await press('Test and save');
  await sidebar.getByText('The key works').waitFor();
});

browserTest('a Gemini key gets the stronger judge once the user says that it is paid for', async () => {
  const transport = freeGemini(new FakeModel(), { 'gemini-3.5-flash-lite': 500, 'gemini-4-hydrogen': 20 });
  const { sidebar, press, inspect } = await pasteKey(transport, `AIza${KEY}`);
  await inspect('key-gemini');
  await sidebar.getByLabel('Do you pay Google').selectOption({ label: 'Yes, billing is on' });
  await press('Test and save');
  expect(await sidebar.getByLabel('Model that judges').inputValue()).toMatch(/gemini-4-hydrogen$/);
});
