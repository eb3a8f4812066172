// Takes the pictures in docs/images from the examples, with practice mode and stand-ins in the place of real models.
import { TEMPLATES } from '../client/templates/templates.ts';
import { packagePath } from '../local/package-root.ts';
import { launchChromium } from '../test/support/chromium.ts';
import { openDeskPage } from '../test/support/desk-page.ts';
import { FakeModel } from '../test/support/fake-model.ts';
import { navigationIn } from '../test/support/navigation.ts';
import { asPlanner, PRICES } from '../test/support/planner-models.ts';
import { ADDRESS, KEY } from '../test/support/rig.ts';
import { capturePage } from './page-picture.ts';

const browser = await launchChromium();
const { desk, page, sidebar, press, settled, close } = await openDeskPage(
  await browser.newPage({ viewport: { width: 1620, height: 800 }, deviceScaleFactor: 2, reducedMotion: 'reduce' }),
);
const { goHome, goTo, startReview, judgePassed } = navigationIn(sidebar);

async function capture(name: string): Promise<void> {
  await sidebar.locator('footer span:not(.waiting)').first().waitFor();
  await page.mouse.move(0, 0);
  await page.locator('#sidebar').screenshot({ path: packagePath('docs', 'images', `${name}.png`) });
}

async function home(): Promise<void> {
  await press('Run');
  await sidebar.getByRole('button', { name: /^Answers judged.*\(done\)/ }).waitFor();
  await capture('home');
}

async function whatToFix(): Promise<void> {
  await sidebar.getByRole('region', { name: 'Fix first' }).getByRole('button').first().click();
  await sidebar.getByRole('article').first().waitFor();
  await capture('fix');
}

async function review(): Promise<void> {
  await goTo('Your check');
  await startReview();
  await capture('review');
  await press('Finish');
}

async function ownChatbot(): Promise<void> {
  const body = Buffer.from(JSON.stringify({ output: 'You get 25 days.' }));
  desk.emulator.environment.transport = async () => ({ status: 200, headers: {}, body });
  await goTo('Answers judged');
  await sidebar.getByLabel('Catchrate asks your chatbot').check();
  await press('n8n');
  await sidebar.getByLabel('Address').fill('https://n8n.example/webhook/hr/chat');
  await sidebar.getByText('More', { exact: true }).click();
  await sidebar.getByLabel('Test question').fill('How much leave do I get?');
  await sidebar.getByText('More', { exact: true }).click();
  await press('Send a test question');
  await sidebar.getByText('It replied to').waitFor();
  await capture('chatbot');
}

/** Practice mode recommends nothing, so three made-up models answer. */
async function comparison(): Promise<void> {
  const models = new FakeModel(asPlanner);
  models.listed.push('medium', 'huge');
  desk.emulator.environment.transport = models.transport;
  const server = desk.emulator.server();
  await server('saveKey', { provider: 'compatible', address: ADDRESS, key: KEY });
  const grid = TEMPLATES.mediaPlanning.grid.map((row) => [...row]);
  const { sheetId } = await server('importTable', { sheetId: -1, name: 'Media planning', grid });
  const typed = {
    answerSource: 'model',
    answerModel: 'compatible:small',
    answerAddress: ADDRESS,
    judgeModel: 'compatible:huge',
    judgeAddress: ADDRESS,
    prices: `${PRICES}\nhuge = 2 / 8`,
    goals: 'Success = 80%',
  };
  await server('saveSettings', { sheetId, typed });
  await goHome();
  await press('Refresh');
  await sidebar.getByText('Tab: Media').waitFor();
  await press('Run');
  await judgePassed('5 of 12');
  await goTo('Compare');
  await sidebar.getByLabel('Model to try').selectOption(`compatible ${ADDRESS} medium`);
  await sidebar.getByLabel('Model 2').selectOption(`compatible ${ADDRESS} large`);
  await sidebar.getByText(/24 answers/).waitFor();
  await press('Try and compare');
  await sidebar.getByRole('region', { name: 'Recommendation' }).waitFor();
  await settled();
  await capture('compare');
}

try {
  await home();
  await whatToFix();
  await review();
  await ownChatbot();
  await comparison();
  await capturePage(browser);
} finally {
  await close();
  await browser.close();
}
