import type { JSX } from 'preact';
import { providerSubject, typedAddress } from '../../src/models/providers.ts';
import { readAssistant } from '../../src/records/assistant.ts';
import { splitModel } from '../../src/records/model-names.ts';
import type { ViewProps } from '../common/controls.tsx';
import { keepFor, useKept } from '../common/fields.tsx';
import type { Message } from '../notices/one-notice.tsx';
import { ConnectForm, type WantedModel } from './connect.tsx';
import { isRefusedKey } from './is-refused-key.ts';

const REFUSED = 'refused key';

/** Puts Replace and Remove on a notice that says that one of the user's keys was refused. */
export function withKeyReplies({ session, overview }: ViewProps, message: Message): Message {
  if (!isRefusedKey(message.text)) return message;
  const { destinations, setups, settings, sheetId } = overview;
  const offering = (replace: () => void, forget: () => Promise<unknown>): Message => {
    const remove = async (): Promise<void> => {
      if (await session.act('Removing the key…', forget)) session.go('answers');
    };
    return {
      ...message,
      replies: [
        ['Replace the key', replace],
        ['Remove it', () => void remove()],
      ],
    };
  };
  if (settings.assistant && message.text.includes('Your chatbot did not')) {
    const { address } = readAssistant(settings.assistant);
    return offering(
      () => session.go('assistant'),
      () => session.server('forgetAssistantKey', { address }),
    );
  }
  const [refused, another] = destinations.filter(({ provider }) =>
    message.text.includes(`${providerSubject(provider)} did not`),
  );
  if (!refused) return message;
  // Two servers of one kind have one name, and the wrong key must not be removed.
  if (another) return { ...message, replies: [['See your keys', () => session.go('settings')]] };
  const { provider } = refused;
  const inUse = [setups.answerModel, setups.judgeModel].map(splitModel).find((named) => named?.provider === provider);
  return offering(
    () => {
      keepFor(session, sheetId, REFUSED, { provider, address: typedAddress(refused), model: inUse?.model ?? '' });
      session.go('key');
    },
    () => session.server('forgetKey', refused),
  );
}

/** The new key is tested with the model that the tab uses, and the tab's models stay as they are. */
export function ReplaceKeyView(props: ViewProps): JSX.Element {
  const { session } = props;
  const [wanted] = useKept<WantedModel | undefined>(session, REFUSED, undefined);
  return <ConnectForm {...props} use={[]} wanted={wanted} onDone={() => session.go('home')} />;
}
