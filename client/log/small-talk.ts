// Messages that ask nothing. Lists go in the order of header-words.ts.

import { wordSet } from '../../src/base/ordinary-names.ts';
import { plainWords } from '../../src/cases/senders.ts';

const GREETINGS =
  wordSet(`hi hy hello helo hey hiya howdy greetings morning afternoon evening thanks thank thankyou thx ty tnx cheers
  bye goodbye ahoj čau zdravím den děkuji děkuju díky dík nashledanou ďakujem dovidenia salut bună mulțumesc mersi
  привет здравствуйте день спасибо благодарю пока свидания hallo tag morgen servus moin danke dank tschüss
  bonjour bonsoir merci revoir hola días tardes gracias adiós olá oi dia obrigado obrigada tchau`);
const ASSENT = wordSet(`ok okay k great perfect cool nice fine good got understood alright awesome super helpful helps
  dobře jasně skvělé хорошо ок понятно отлично gut klar prima parfait accord vale perfecto perfeito`);
/** These say nothing beside a greeting, and may be a question or an answer without one. */
const BESIDE_THEM =
  wordSet(`there you u very much so a lot many for the your help that thats s is was all it no again and team bot
  dobrý moc pěkně ziua mult добрый большое до guten vielen schön sehr alles beaucoup au d buenos buenas muchas bom muito`);
/** "Day" greets only after "good". */
const NEEDS_ANOTHER = wordSet('den день tag morgen dia días tardes afternoon evening');
const LONGEST = 80;

/** 'greeting' stands for thanks and goodbyes too. 'assent' is an "ok", which may also accept an offer. */
export function smallTalkIn(text: string, botName: string): 'greeting' | 'assent' | null {
  if (text.length > LONGEST || /\d/.test(text)) return null;
  if (/^[\s👍🙏👋🙂😊]+$/u.test(text.replace(/\p{Emoji_Modifier}|\ufe0f/gu, ''))) return 'greeting';
  const name = plainWords(botName);
  // People draw a greeting out, as in "hiii".
  const words = plainWords(text.toLowerCase()).map((word) =>
    [GREETINGS, ASSENT, BESIDE_THEM].some((list) => list.has(word)) || name.includes(word)
      ? word
      : word.replace(/(.)\1+$/, '$1'),
  );
  if (!words.every((word) => GREETINGS.has(word) || ASSENT.has(word) || BESIDE_THEM.has(word) || name.includes(word)))
    return null;
  // "Hello?" asks nothing, and "Thanks, is that all?" does.
  if (text.includes('?') && !words.every((word) => GREETINGS.has(word) || word === 'there')) return null;
  if (words.some((word) => GREETINGS.has(word) && (words.length > 1 || !NEEDS_ANOTHER.has(word))))
    // "Hi, help" asks for something, and "thanks for the help" does not.
    return words.includes('help') && !words.includes('for') ? null : 'greeting';
  return words.some((word) => ASSENT.has(word)) ? 'assent' : null;
}
