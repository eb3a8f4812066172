import { escapeUTF8 } from 'entities/escape';

/** HTML that is known to be safe. */
export interface Markup {
  readonly source: string;
}

type Content = Markup | string | number | false | null | undefined | readonly Content[];

function sourceOf(content: Content): string {
  if (typeof content === 'string' || typeof content === 'number') return escapeUTF8(String(content));
  if (!content) return '';
  return 'source' in content ? content.source : content.map(sourceOf).join('\n');
}

/** A template in which every string is escaped. */
export function html(parts: TemplateStringsArray, ...contents: Content[]): Markup {
  return { source: parts.map((part, index) => part + sourceOf(contents[index])).join('') };
}
