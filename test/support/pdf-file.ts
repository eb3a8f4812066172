type Placed = [text: string, x: number, y: number, size?: number];

/** A PDF with these pieces of text on each page. A locked one has keys that no password fits. */
export function pdfFile(pages: readonly (readonly Placed[])[], isLocked = false): Buffer {
  const objects = [
    '<</Type/Catalog/Pages 2 0 R>>',
    `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, place) => `${4 + 2 * place} 0 R`).join(' ')}]>>`,
    '<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>',
    ...pages.flatMap((pieces, place) => {
      const stream = pieces
        .map(([text, x, y, size = 11]) => `BT /F ${size} Tf ${x} ${y} Td (${text}) Tj ET`)
        .join('\n');
      return [
        `<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources<</Font<</F 3 0 R>>>>/Contents ${5 + 2 * place} 0 R>>`,
        `<</Length ${stream.length}>>\nstream\n${stream}\nendstream`,
      ];
    }),
  ];
  let file = '%PDF-1.4\n';
  const entries = objects.map((object, place) => {
    const entry = `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${place + 1} 0 obj\n${object}\nendobj\n`;
    return entry;
  });
  const key = `<${'ab'.repeat(32)}>`;
  const lock = isLocked ? `/ID[<ab><ab>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O${key}/U${key}>>` : '';
  const size = objects.length + 1;
  return Buffer.from(
    `${file}xref\n0 ${size}\n0000000000 65535 f \n${entries.join('')}trailer\n<</Size ${size}/Root 1 0 R${lock}>>\nstartxref\n${file.length}\n%%EOF`,
  );
}
