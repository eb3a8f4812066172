import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { encodingNotices, encodingOf } from '../../client/files/decode.ts';
import type { ExportFormat } from '../../client/files/export.ts';
import { EXPORT_FORMATS, exportSet } from '../../client/files/export.ts';
import { readTextTable, TEXT_KINDS } from '../../client/files/text-table.ts';
import { keysOf } from '../../src/base/collections.ts';
import { UserError } from '../../src/base/user-error.ts';
import { listOf } from '../../src/base/words.ts';
import { PAGE_CHARACTERS } from '../../src/run/work.ts';
import type { ViewProps } from '../common/controls.tsx';
import { Button } from '../common/controls.tsx';
import { CopyInstead, download } from '../common/download.tsx';
import { Field } from '../common/fields.tsx';

/** Opens a file of questions in a tab of its own. */
export function ImportFile({ session, overview: { sheetId } }: ViewProps): JSX.Element {
  const open = async (file: File): Promise<void> => {
    let notices: string[] = [];
    const isOpen = await session.act(
      'Importing…',
      async () => {
        const [, name = file.name, kind = ''] = /^(.*)(\.[^.]*)$/.exec(file.name) ?? [];
        if (!TEXT_KINDS.includes(kind.toLowerCase()) || file.size > PAGE_CHARACTERS)
          throw new UserError(
            'input',
            `Catchrate imports ${listOf(TEXT_KINDS)} files of up to 4 MB. For an Excel workbook or a larger file, use File > Import in Sheets.`,
          );
        const bytes = new Uint8Array(await file.arrayBuffer());
        const encoding = encodingOf(bytes);
        // Browsers have no decoder for UTF-32, which then reads as something other than text.
        const read = readTextTable(
          new TextDecoder(encoding.replace('UTF-32', 'UTF-16')).decode(bytes),
          kind.toLowerCase(),
        );
        notices = [...encodingNotices(encoding), ...read.notices];
        await session.server('importTable', { sheetId, name, grid: read.grid });
      },
      'active',
    );
    if (!isOpen) return;
    session.go('home');
    session.news.value = notices;
  };
  return (
    <Field
      label="Your file of questions"
      hint="CSV or JSONL, your own or another tool’s. It opens in a tab of its own."
    >
      {(attributes) => (
        <input
          {...attributes}
          type="file"
          accept={TEXT_KINDS.join()}
          onChange={({ currentTarget: input }) => {
            const file = input.files?.[0];
            if (file) void open(file).then(() => Object.assign(input, { value: '' }));
          }}
        />
      )}
    </Field>
  );
}

export function ExportSet({ session, overview }: ViewProps): JSX.Element {
  const [format, setFormat] = useState<ExportFormat>('promptfoo');
  const [exported, setExported] = useState({ text: '', notices: [] as string[] });
  const [masks, setMasks] = useState(true);
  const { ending, remark } = EXPORT_FORMATS[format];
  const save = (): void =>
    void session.act('Exporting…', async () => {
      setExported({ text: '', notices: [] });
      const { text, notices } = await exportSet(session.server, overview.sheetId, format, masks);
      download(`${overview.tabName} ${format}${ending}`, text);
      setExported({ text, notices });
    });
  return (
    <>
      <Field label="Export this tab for" hint={remark}>
        {(attributes) => (
          <select
            {...attributes}
            value={format}
            onChange={(event) => setFormat(event.currentTarget.value as ExportFormat)}
          >
            {keysOf(EXPORT_FORMATS).map((option) => (
              <option key={option} value={option}>
                {EXPORT_FORMATS[option].name}
              </option>
            ))}
          </select>
        )}
      </Field>
      {format !== 'catchrate' && (
        <label class="choice">
          <input type="checkbox" checked={masks} onChange={() => setMasks(!masks)} />
          Mask personal data
        </label>
      )}
      <div class="stack">
        <Button disabled={session.waiting.value !== null} onClick={save}>
          Export
        </Button>
      </div>
      {exported.notices.length > 0 && <p role="status">{exported.notices.join(' ')}</p>}
      {exported.text && <CopyInstead text={exported.text} />}
    </>
  );
}
