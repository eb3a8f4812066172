import type { AssistantAccess } from '../models/assistant.ts';
import type { Connection, Destination } from '../models/contract.ts';

// User properties are private to one person; script and document properties are shared with every editor.
const PROPERTY = 'connections';
const ASSISTANTS = 'assistants';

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
  PropertiesService.getUserProperties().setProperty(PROPERTY, JSON.stringify(connections));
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
  PropertiesService.getUserProperties().setProperty(ASSISTANTS, JSON.stringify([...access, ...others]));
}

export function saveAssistant(access: AssistantAccess): void {
  storeAssistants(access.address, [access]);
}

export function forgetAssistant(address: string): void {
  storeAssistants(address, []);
}
