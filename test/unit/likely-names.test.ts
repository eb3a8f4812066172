import { expect, test } from 'vitest';
import { nameHider } from '../../client/page/likely-names.ts';
import { readable as readableIn } from '../../client/page/stand-ins.ts';
import { wordsFor } from '../../client/page/words.ts';
import { TEMPLATES } from '../../client/templates/templates.ts';

const USES = {
  lowerCase: ['dovolena', 'sabbatical'],
  things: ['bamboo'],
  names: ['long', 'sipho'],
  known: ['long', 'sipho'],
  notNames: [],
};
const readable = (text) => readableIn(text, wordsFor('en'));
const hidden = (...texts) => texts.map(nameHider(texts, USES).prose).map(readable);

test.each([
  ['I was charged twice for NS-436369 and #58213.', 'I was charged twice for [ID] and [ID].'],
  ['My employee number is 104823, or E10482.', 'My employee number is [ID], or [ID].'],
  ['Where is order 442030-1?', 'Where is order [ID]?'],
  ['We order 25000 copies for EUR12500, under ISO27001.', 'We order 25000 copies for EUR12500, under ISO27001.'],
  ['It reaches 125400 people.', 'It reaches 125400 people.'],
  ['Ask Priya', 'Ask [name]'],
  ['My manager is bullying me, and is harassing Thandeka', 'My manager is bullying me, and is harassing […]'],
  ['Ask Dass, or ask Einer', 'Ask [name], or ask [name]'],
  ["Tom's manager said no. TOM agreed", "[name]'s manager said no. [name] agreed"],
  ['is priya in today?', 'is [name] in today?'],
  ['Ask Xolani, or tell Sky Ndlovu.', 'Ask [name], or tell Sky […].'],
  ['Xolani approves it. Send it to xolani.', '[name] approves it. Send it to [name].'],
  ['Xolani signs these, and so does Thandeka.', '[…] signs these, and so does […].'],
  ['It is in Xolani’s team, as in the Ndlovu case.', 'It is in [name]’s team, as in the […] case.'],
  ['hi xolani, can i swap with thandeka?', 'hi [name], can i swap with […]?'],
  ['Dear Sky, Mr Stone and Anna van Rooyen know.', 'Dear [name], Mr [name] and [name] van [name] know.'],
  [
    'Ask Mark or June’s manager. Bill signs it, thanks will',
    'Ask [name] or [name]’s manager. […] signs it, thanks [name]',
  ],
  ['is sipho in today?', 'is [name] in today?'],
  ['Long signs it. Check with April.', '[…] signs it. Check with […].'],
  ['Dear [NAME_1] Ndlovu, write to [EMAIL_1].', 'Dear [name], write to [email].'],
  ['Спросите Ирину. Zeptejte se Radky.', 'Спросите […]. Zeptejte se […].'],
  ['Wenden Sie sich an Xolani oder an Frau Urlaub.', 'Wenden Sie sich an […] oder an Frau [name].'],
  ['Der Xolani sagt, die Sabine hat Resturlaub.', 'Der [name] sagt, die [name] hat Resturlaub.'],
  ['Den Antrag prüfen Freitag und Hartung.', 'Den Antrag prüfen […] und [name].'],
  ['Radka to schválí. Napište panu Dvořákovi.', '[…] to schválí. Napište panu [name].'],
  ['Евгения согласует отпуск. Никите можно.', '[…] согласует отпуск. […] можно.'],
  ['Clemente lo aprueba. Escribe a Ximena.', '[…] lo aprueba. Escribe a […].'],
  ['Odete aprova. Perez valide. Ionuț aprobă.', '[…] aprova. […] valide. […] aprobă.'],
  ['My manager Estelle said no. My manager Uma too.', 'My manager [name] said no. My manager [name] too.'],
  ['Je suis Christelle. Me llamo Lucía. Fale com a Mariana.', 'Je suis […]. Me llamo […]. Fale com a […].'],
  ['Frag die Svenja, oder sprich mit dem Torben.', '[…] die […], oder sprich mit dem […].'],
  ['Sabine genehmigt das, und Herr Ndlovu prüft es.', '[name] genehmigt das, und Herr [name] prüft es.'],
  ['Nathalie gère la paie. Elle est absente.', '[name] gère la paie. Elle est absente.'],
  ['Carlos aprueba las vacaciones.', '[name] aprueba las vacaciones.'],
  ['Julie gere, Carlos delgado, Sabine ndlovu', '[name] […], [name] […], [name] […]'],
  ['Elle signs it. Signe and Dann know, as does Frau Paket.', '[…] signs it. […] and […] know, as does Frau [name].'],
  ['Die Garantie gilt zwei Jahre. Rückgaben gehen als Paket, auch für Werkstudenten und Azubis.', null],
  ['Voici la règle. Prévenez les Ressources humaines. Ensuite, attendez. Livraison gratuite.', null],
  ['Habla con Recursos Humanos. Si has trabajado un año, sí. También puedes. Recuerda avisar.', null],
  ['Die Stelle ist in der Zweigniederlassung. You can work from New Zealand or South Africa.', null],
  ['Sie haben 30 Arbeitstage Urlaub pro Kalenderjahr. Resturlaub verfällt am 31. März.', null],
  ['Reichen Sie Reisekosten mit Belegen ein. Mitarbeitende in Teilzeit haben Anspruch auf Homeoffice.', null],
  ['Bohužel ne. Žádost podejte včas. Obraťte se na vedoucího, který Vám poradí.', null],
  ['Koľko dní mám? Podľa smernice 25. Požiadajte vedúceho.', null],
  ['Câte zile am? Trimiteți cererea. Concediul se aprobă în scris.', null],
  ['Подскажите, как взять отпуск? Заявление подают заранее. Обратитесь в отдел кадров.', null],
  ['Pourriez-vous m’aider ? Les congés sont de 25 jours. Votre demande est validée.', null],
  ['¿Cuántos días tengo? Según la política, 22. Normalmente se aprueban.', null],
  ['Quantos dias tenho? As férias são de 30 dias. Envie o pedido.', null],
  ['They expire in March, not June. May I ask? Will it be paid? Mark the day. Max 5 days.', null],
  ['Unfortunately you can’t. Don’t ask Payroll. Contact HMRC or the People team on Monday.', null],
  ['Dear Customer, you can work from Spain. Log it in Bamboo or the Travel Portal.', null],
  ['Kolik dní mám? Dovolená je 25 dní. Wie lang ist die Probezeit? Is sabbatical pay due?', null],
])('%s', (text, expected) => {
  expect(hidden(text)).toEqual([expected ?? text]);
});

test('a name that one text gives away is hidden in the others, and in a heading', () => {
  const { heading, subject } = nameHider(['Ask Xolani'], USES);
  expect(readable(subject({ kind: 'criterion', subject: 'Thandeka is named' }))).toBe('[…] is named');
  expect(['Xolani case', 'Secondments', 'Wrong on Thandeka'].map(heading).map(readable)).toEqual([
    '[name] case',
    'Secondments',
    'Wrong on […]',
  ]);
});

test('the example, which names nobody, loses no word', () => {
  const [headers, ...rows] = TEMPLATES.hrExample.grid;
  const quoted = ['Question', 'Rubric', 'Answer', 'Expert note', 'Sources'].map((header) => headers.indexOf(header));
  const texts = rows.flatMap((cells) => quoted.map((column) => cells[column]));
  expect(hidden(...texts).filter((text, place) => text !== texts[place])).toEqual([]);
});
