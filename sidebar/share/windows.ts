/** Must be called in the click itself, or the browser blocks it. Null if it was blocked anyway. */
export function openTab(): Window | null {
  const tab = window.open('', '_blank');
  tab?.document.body.append('One moment…');
  return tab;
}

export function showIn(tab: Window, source: string): void {
  tab.document.open();
  tab.document.write(source);
  tab.document.close();
}

/** Prints from a frame, which needs no popup. It stays until the next one, since printing does not always block. */
export function print(source: string): void {
  document.getElementById('printed')?.remove();
  const frame = Object.assign(document.createElement('iframe'), {
    id: 'printed',
    className: 'unseen',
    title: 'What is printed',
    ariaHidden: 'true',
    tabIndex: -1,
    srcdoc: source,
  });
  frame.addEventListener('load', () => frame.contentWindow?.print());
  document.body.append(frame);
}
