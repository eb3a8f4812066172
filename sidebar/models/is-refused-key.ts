/** A run's reason for stopping is kept as a sentence, so a refusal is known by its words. */
export const isRefusedKey = (text: string): boolean => text.includes(' did not accept the key');
