// A bundle of its own, which the page carries packed and starts only when a Word file is chosen.
import { readWord } from '../../client/documents/word.ts';

Object.assign(window, { readWord });
