import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Execution } from '../execution.ts';
import { expectArgument, Service, stateOf } from '../service.ts';

interface Page {
  title: string;
  html: string;
  width: number;
  height: number;
}

/** The worst that has been reported: anything like a comment goes, even inside a string, and non-ASCII is corrupted. */
export function damageInlineScripts(html: string): string {
  return html.replace(/(<script\b[^>]*>)([\s\S]*?)(<\/script>)/gi, (_, open: string, code: string, close: string) => {
    const damaged = code.replace(/\/\*[\s\S]*?\*\/|\/\/.*/g, '').replace(/[^\t\n\r -~]/g, '?');
    return open + damaged + close;
  });
}

function htmlOutput(html: string): Service<Page> {
  expectArgument(typeof html === 'string', 'HtmlService.createHtmlOutput');
  const page: Page = { title: '', html: damageInlineScripts(html), width: 500, height: 300 };
  const set = (changes: Partial<Page>): Service => {
    Object.assign(page, changes);
    return output;
  };
  const output: Service<Page> = new Service(
    'HtmlOutput',
    {
      setTitle: (title: string) => set({ title }),
      setWidth: (width: number) => set({ width }),
      setHeight: (height: number) => set({ height }),
      getContent: () => page.html,
    },
    { state: page },
  );
  return output;
}

export function htmlService({ environment }: Execution): Service {
  return new Service('HtmlService', {
    createHtmlOutput: htmlOutput,
    createHtmlOutputFromFile: (name: string) =>
      htmlOutput(readFileSync(join(environment.scriptFolder, `${name}.html`), 'utf8')),
  });
}

export function ui(execution: Execution): Service {
  const { onUi } = execution.environment;
  return new Service('Ui', {
    createAddonMenu() {
      const items: { caption: string; functionName: string }[] = [];
      const menu: Service = new Service('Menu', {
        addItem(caption: string, functionName: string) {
          items.push({ caption, functionName });
          return menu;
        },
        addToUi: () => onUi({ type: 'menu', items }),
      });
      return menu;
    },
    showSidebar(output: unknown) {
      execution.requireAuthorization('Ui.showSidebar', 'script.container.ui');
      const { title, html } = stateOf<Page>(output, 'HtmlOutput');
      onUi({ type: 'sidebar', title, html });
    },
    showModalDialog(output: unknown, title: string) {
      execution.requireAuthorization('Ui.showModalDialog', 'script.container.ui');
      expectArgument(typeof title === 'string' && title !== '', 'Ui.showModalDialog');
      onUi({ type: 'dialog', ...stateOf<Page>(output, 'HtmlOutput'), title });
    },
  });
}
