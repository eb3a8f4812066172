import { file, type Sheet } from './file.ts';

export function addMenu(items: readonly (readonly [caption: string, functionName: string])[]): void {
  const menu = SpreadsheetApp.getUi().createAddonMenu();
  for (const [caption, functionName] of items) menu.addItem(caption, functionName);
  menu.addToUi();
}

/** People can untick permissions on the consent screen. This ends the execution and asks again for any that are missing. */
export function requirePermissions(): void {
  ScriptApp.requireAllScopes(ScriptApp.AuthMode.FULL);
}

export function openSidebar(): void {
  SpreadsheetApp.getUi().showSidebar(HtmlService.createHtmlOutputFromFile('Sidebar').setTitle('Catchrate'));
}

/** The sidebar's page in a wide dialog. It finds `start`, which must be safe inside an attribute, in an element of its own. */
export function openDialog(title: string, start: string): void {
  const page = HtmlService.createHtmlOutputFromFile('Sidebar').getContent();
  const marked = page.replace('<body>', () => `<body><div id="wide" data-start="${start}"></div>`);
  SpreadsheetApp.getUi().showModalDialog(HtmlService.createHtmlOutput(marked).setWidth(1040).setHeight(620), title);
}

export function toast(message: string): void {
  file().toast(message, 'Catchrate', 10);
}

/** Brings a tab to the front, with a row of it selected if one is given. */
export function goTo(sheet: Sheet, row?: number): void {
  if (sheet.isSheetHidden()) sheet.showSheet();
  file().setActiveSheet(sheet);
  if (row !== undefined && row < sheet.getMaxRows()) sheet.getRange(row + 1, 1, 1, sheet.getMaxColumns()).activate();
}
