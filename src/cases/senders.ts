// What a sender's name in a chat log says of the sender. Lists go in the order of header-words.ts.

import { memoize } from '../base/memoize.ts';
import { wordSet } from '../base/ordinary-names.ts';
import { withoutAccents } from '../base/words.ts';

/** 'staff' is whoever answers for the company, which may be the chatbot. 'named' says nothing. */
export type SenderKind = 'bot' | 'user' | 'staff' | 'system' | 'named';

const BOT =
  wordSet(`bot chatbot assistant virtual chatgpt copilot robot asistent бот чатбот ассистент assistent asistente
  assistente`);
/** People have these names too, so they count only when they are the whole name. */
const BOT_ALONE = wordSet('ai gpt llm model claude gemini ki ia ии');
const USER =
  wordSet(`user customer client visitor employee guest human me member contact lead caller student patient end
  anonymous inbound incoming in uživatel zákazník zaměstnanec klient používateľ utilizator angajat пользователь клиент сотрудник
  nutzer benutzer kunde kundin mitarbeiter utilisateur employé visiteur usuario cliente empleado usuário`);
const STAFF =
  wordSet(`agent operator support admin staff advisor adviser teammate team live helpdesk outbound outgoing out
  operátor podpora оператор агент поддержка berater conseiller opérateur agente operador soporte atendente suporte`);
const SYSTEM = wordSet(
  `system event note notification activity tool function developer systém sistem система système sistema`,
);

/** In lower case and without accents. "sessionId" is two words. */
export function plainWords(text: string): string[] {
  const spaced = withoutAccents(text).replace(/(\p{Ll})(\p{Lu})|(\p{Lu})(\p{Lu}\p{Ll})/gu, '$1$3 $2$4');
  return spaced.toLowerCase().match(/[\p{L}#]+/gu) ?? [];
}

export const senderKind = memoize((name): SenderKind => {
  const words = plainWords(name.slice(0, 80));
  const isAllOf = (...lists: Set<string>[]): boolean =>
    words.length > 0 && words.every((word) => lists.some((list) => list.has(word)));
  const isOneWordBot = words.length === 1 && /(?<!^(?:tal|ab|ch?a))bot$/.test(words[0] ?? '');
  const hasWordOf = (list: Set<string>): boolean => words.some((word) => list.has(word));
  if (hasWordOf(BOT) || isOneWordBot || (hasWordOf(BOT_ALONE) && isAllOf(BOT_ALONE, STAFF))) return 'bot';
  if (isAllOf(USER)) return 'user';
  if (isAllOf(STAFF, USER)) return 'staff';
  return SYSTEM.has(words[0] ?? '') && words.length <= 2 ? 'system' : 'named';
});

/** As in "Petra (Support)". */
export const hasStaffWord = (name: string): boolean => plainWords(name).some((word) => STAFF.has(word));
