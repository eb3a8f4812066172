import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Language } from '../../client/language/languages.ts';
import { type Translator, translator } from '../../client/language/translator.ts';
import { REVIEW_WORDS } from './review/catalogues.ts';
import { STATUS_WORDS } from './status/catalogues.ts';

export type Say = Translator<keyof typeof STATUS_WORDS.en | keyof typeof REVIEW_WORDS.en>;

export const sayIn = (language: Language): Say =>
  translator({ ...STATUS_WORDS[language], ...REVIEW_WORDS[language] }, language);

export const IN_ENGLISH = sayIn('en');

/** A part that other screens share is in English unless a card provides this. */
export const Wording = createContext(IN_ENGLISH);

export const useSay = (): Say => useContext(Wording);
