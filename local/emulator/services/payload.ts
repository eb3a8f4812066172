import { randomUUID } from 'node:crypto';
import { expectArgument, Service, stateOf } from '../service.ts';

interface BlobState {
  text: string;
  type: string;
  name: string;
}

const FORM = 'application/x-www-form-urlencoded';

export function newBlob(text: string, type: string, name: string): Service<BlobState> {
  expectArgument(
    [text, type, name].every((argument) => typeof argument === 'string'),
    'Utilities.newBlob',
  );
  return new Service('Blob', {}, { state: { text, type, name } });
}

/** An object becomes form fields, whatever its content type says, and multipart when it holds a Blob. */
export function encodePayload(
  payload: string | Record<string, unknown> | undefined,
  contentType: string | undefined,
): { body: string | undefined; contentType: string } {
  if (typeof payload !== 'object') return { body: payload, contentType: contentType ?? FORM };
  const fields = Object.entries(payload);
  if (!fields.some(([, value]) => value instanceof Service)) {
    const body = new URLSearchParams(
      fields.map(([field, value]): [string, string] => [field, String(value)]),
    ).toString();
    return { body, contentType: contentType ?? FORM };
  }
  const boundary = randomUUID();
  const parts = fields.map(([field, value]) => {
    const opening = `--${boundary}\r\nContent-Disposition: form-data; name="${field}"`;
    if (!(value instanceof Service)) return `${opening}\r\n\r\n${value}\r\n`;
    const { text, type, name } = stateOf<BlobState>(value, 'Blob');
    return `${opening}; filename="${name}"\r\nContent-Type: ${type}\r\n\r\n${text}\r\n`;
  });
  // A content type of the script's own lacks the boundary, so no server can read the body.
  return {
    body: `${parts.join('')}--${boundary}--\r\n`,
    contentType: contentType ?? `multipart/form-data; boundary=${boundary}`,
  };
}
