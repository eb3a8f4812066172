import { useEffect, useRef, useState } from 'preact/hooks';
import { explain } from '../../client/driver/server.ts';
import type { ChatPrompt, ChatReceipt, Overview } from '../../src/app/api.ts';
import type { Trial } from '../../src/run/trials/trial.ts';
import type { Session } from '../session.ts';
import { describeGivenUp } from './receipt.ts';

/** Trials whose judge is a chat assistant, and what follows once they are judged or left. */
export interface PastedTrials {
  sheetId: number;
  trials: Trial[];
  onEnd(): void;
}

interface Pasting {
  /** Ready before the click that copies it. Undefined while it is being read, and null when no row waits. */
  prompt: ChatPrompt | null | undefined;
  problem: string | null;
  receipt: ChatReceipt | null;
  isSaving: boolean;
  /** Null skips the prompt's rows. Resolves to whether the add-on has read it. */
  save(reply: string | null): Promise<boolean>;
  copyFewer(): void;
}

export function usePasting(session: Session, overview: Overview, pasted?: PastedTrials): Pasting {
  const { sheetId, stamp, rowsForChat } = overview;
  const [prompt, setPrompt] = useState<Pasting['prompt']>();
  const [problem, setProblem] = useState<string | null>(null);
  const [receipt, setReceipt] = useState<ChatReceipt | null>(null);
  const [mostRows, setMostRows] = useState<number>();
  const [isSaving, setSaving] = useState(false);
  /** Counts the reads and saves, so that a prompt which is overtaken is dropped. */
  const latest = useRef(0);
  const last = useRef<{ reply: string | null; misses?: ChatReceipt['misses'] }>({ reply: null });
  const ask = { sheetId, trials: pasted?.trials, mostRows };

  // After a problem, any new look at the tab tries again.
  useEffect(() => {
    const turn = ++latest.current;
    session.server('readChatPrompt', { ...ask, first: Object.keys(receipt?.misses ?? {}) }).then(
      (read) => {
        if (turn !== latest.current) return;
        setPrompt(read);
        setProblem(null);
        if (!read) pasted?.onEnd();
      },
      (error: unknown) => turn === latest.current && setProblem(explain(error)),
    );
  }, [stamp?.figures, rowsForChat, mostRows, problem && overview]);

  const save = async (reply: string | null): Promise<boolean> => {
    // The same reply pasted twice is one failure of the assistant, and not two.
    if (reply === null || reply !== last.current.reply) last.current = { reply, misses: receipt?.misses };
    const { misses } = last.current;
    let hasNews = false;
    const send = async (): Promise<void> => {
      const saved = await session.server('saveChatReply', { ...ask, reply, misses, asked: prompt?.codes ?? [] });
      latest.current++;
      hasNews = saved.saved + saved.givenUp.length + saved.strays > 0;
      setReceipt(saved);
      setPrompt(saved.next);
      if (!saved.next) pasted?.onEnd();
      session.news.value = [...saved.notices, ...(saved.next ? [] : describeGivenUp(saved))];
    };
    setSaving(true);
    const isRead = await session.act('Reading the reply…', send, null);
    setSaving(false);
    // The next rows can be copied meanwhile.
    if (hasNews && !pasted) session.redrawSummary();
    return isRead;
  };

  const copyFewer = (): void => {
    setMostRows(Math.ceil((prompt?.codes.length ?? 1) / 2));
    setPrompt(undefined);
    setReceipt(receipt?.saved ? null : receipt);
  };
  return { prompt, problem, receipt, isSaving, save, copyFewer };
}
