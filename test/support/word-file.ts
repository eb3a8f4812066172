import { strToU8, zipSync } from 'fflate';

const NAMESPACE = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"';
const RELATIONS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';

export const run = (text: string, looks = ''): string =>
  `<w:r><w:rPr>${looks}</w:rPr><w:t xml:space="preserve">${text.replace(/&/g, '&amp;').replace(/</g, '&lt;')}</w:t></w:r>`;
export const paragraph = (runs: string, looks = ''): string => `<w:p><w:pPr>${looks}</w:pPr>${runs}</w:p>`;
export const styled = (style: string, text: string): string => paragraph(run(text), `<w:pStyle w:val="${style}"/>`);
export const item = (list: 'bullet' | 'decimal', level: number, text: string): string =>
  paragraph(run(text), `<w:numPr><w:ilvl w:val="${level}"/><w:numId w:val="${list === 'bullet' ? 1 : 2}"/></w:numPr>`);
export const cell = (text: string, looks = ''): string =>
  `<w:tc><w:tcPr>${looks}</w:tcPr>${paragraph(run(text))}</w:tc>`;
export const table = (...rows: string[]): string =>
  `<w:tbl>${rows.map((row) => `<w:tr>${row}</w:tr>`).join('')}</w:tbl>`;

/** A .docx with this body. Its styles have the ids that a Czech Word gives them. */
export function wordFileOf(body: string, footnote = ''): Buffer {
  const styles = Object.entries({ Nadpis1: 'heading 1', Nadpis2: 'heading 2', Obsah1: 'toc 1' }).map(
    ([id, name]) => `<w:style w:type="paragraph" w:styleId="${id}"><w:name w:val="${name}"/></w:style>`,
  );
  const lists = ['bullet', 'decimal'].map((format, place) => {
    const levels = [0, 1].map((level) => `<w:lvl w:ilvl="${level}"><w:numFmt w:val="${format}"/></w:lvl>`).join('');
    return `<w:abstractNum w:abstractNumId="${place}">${levels}</w:abstractNum><w:num w:numId="${place + 1}"><w:abstractNumId w:val="${place}"/></w:num>`;
  });
  const parts = {
    '[Content_Types].xml':
      '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Override PartName="/word/document.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/></Types>',
    '_rels/.rels': `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"><Relationship Id="r1" Type="${RELATIONS}/officeDocument" Target="word/document.xml"/></Relationships>`,
    'word/document.xml': `<w:document ${NAMESPACE}><w:body>${body}</w:body></w:document>`,
    'word/styles.xml': `<w:styles ${NAMESPACE}>${styles.join('')}</w:styles>`,
    'word/numbering.xml': `<w:numbering ${NAMESPACE}>${lists.join('')}</w:numbering>`,
    'word/footnotes.xml': `<w:footnotes ${NAMESPACE}><w:footnote w:id="1">${paragraph(run(footnote))}</w:footnote></w:footnotes>`,
  };
  return Buffer.from(zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)]))));
}

/** A .docx with a paragraph for each line, and a heading for each that starts with "# ". */
export function wordFile(text: string): Buffer {
  const lines = text.split('\n').filter(Boolean);
  return wordFileOf(
    lines.map((line) => (line.startsWith('# ') ? styled('Nadpis1', line.slice(2)) : paragraph(run(line)))).join(''),
  );
}
