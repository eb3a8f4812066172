/** Must be called straight from a click. The frame may be refused the clipboard: `select` then selects the text, for the user to copy. */
export async function copyText(text: string, select: () => void): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    select();
    return document.execCommand('copy');
  }
}
