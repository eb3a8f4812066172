import { UserError } from '../base/user-error.ts';
import type { AssistantAccess } from '../models/assistant.ts';
import type { Connection, Destination } from '../models/contract.ts';

// User properties are private to one person; script and document properties are shared with every editor.
const PROPERTY = 'connections';
const ASSISTANTS = 'assistants';

/** Google keeps 9 KB in a property. Keys and addresses are ASCII, near enough. */
const MOST_CHARACTERS = 9000;

function keep(property: string, secrets: readonly object[]): void {
  const text = JSON.stringify(secrets);
  if (text.length > MOST_CHARACTERS)
    throw new UserError(
      'limit',
      'Google has no room for this key beside your others. Check that only the key was pasted, or remove one that you no longer use.',
    );
  PropertiesService.getUserProperties().setProperty(property, text);
}

export function savedConnections(): Connection[] {
  return JSON.parse(PropertiesService.getUserProperties().getProperty(PROPERTY) ?? '[]');
}

/** A key is only ever found under the exact address it was saved for, whatever the Settings tab has been changed to. */
export function findConnection(
  saved: readonly Connection[],
  { provider, address }: Destination,
): Connection | undefined {
  return saved.find((connection) => connection.provider === provider && connection.address === address);
}

function store(connections: readonly Connection[]): void {
  keep(PROPERTY, connections);
}

function others(destination: Destination): Connection[] {
  const saved = savedConnections();
  const same = findConnection(saved, destination);
  return saved.filter((connection) => connection !== same);
}

export function saveConnection(connection: Connection): void {
  store([connection, ...others(connection)]);
}

export function forgetConnection(destination: Destination): void {
  store(others(destination));
}

export function savedAssistants(): AssistantAccess[] {
  return JSON.parse(PropertiesService.getUserProperties().getProperty(ASSISTANTS) ?? '[]');
}

function storeAssistants(address: string, access: readonly AssistantAccess[]): void {
  const others = savedAssistants().filter((saved) => saved.address !== address);
  keep(ASSISTANTS, [...access, ...others]);
}

export function saveAssistant(access: AssistantAccess): void {
  storeAssistants(access.address, [access]);
}

export function forgetAssistant(address: string): void {
  storeAssistants(address, []);
}
