// The number of an order, a ticket or an employee leads to a person as surely as a name does.

const STAND_IN = '[IDENTITY_0]';

/** Such as NS-442030, E10482 or #58213. Standards and amounts of money have that shape too. */
const CODE = /(?<![\p{L}\d])(?:(?!ISO|IEC|DIN|EN|EUR|USD|GBP|CHF|CZK|RON|BRL|RUB)[A-Z]{1,4}-?|#)\d{5,}(?:-\d+)*/gu;

const NUMBERED = [
  'order|ticket|invoice|booking|case|customer|employee|staff',
  'bestell|auftrag|rechnung|kunden|personal|objednáv|faktur|commande|factur|pedido|comand|заказ',
].join('|');
const ANNOUNCED = new RegExp(
  `(?<!\\p{L})((?:${NUMBERED})\\p{L}{0,9}(?: (?:number|no|nr|id|is|ist|č|n[°º]|№)\\.?){0,2}[:.]? )(?!\\d+000\\b)\\d{5,}(?:-\\d+)*`,
  'giu',
);

export const withoutReferenceNumbers = (text: string): string =>
  text.replace(CODE, STAND_IN).replace(ANNOUNCED, `$1${STAND_IN}`);
