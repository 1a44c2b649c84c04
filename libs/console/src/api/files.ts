import { notifications } from '@mantine/notifications';
import { useEffect, useState } from 'react';
import { messageOf } from './problems';
import { credentials } from './session';

/** No SVG: opened in a tab of its own, a blob has this page's origin. */
const IMAGE_TYPES = /^image\/(png|jpeg|gif|webp|avif)$/;

const NO_ANSWER = 'The gateway does not answer.';

function failureOf(status: number, body: unknown): Error {
  const { errors } = (body ?? {}) as { errors?: { message: string }[] };
  return new Error(errors?.[0]?.message ?? `The gateway answered with status ${status}.`);
}

/** A request to one of the gateway's own paths, with the token. Throws the gateway's reason if it fails. */
export async function fetchFromGateway(path: string, init: RequestInit = {}): Promise<Response> {
  const url = new URL(path, location.origin);
  if (url.origin !== location.origin) throw new Error('That address is not on this gateway.');
  const headers = { ...Object.fromEntries(new Headers(init.headers)), ...credentials() };
  const response = await fetch(url, { ...init, headers }).catch(() => {
    throw new Error(NO_ANSWER);
  });
  if (response.ok) return response;
  throw failureOf(response.status, await response.json().catch(() => null));
}

/** Puts a file, and gives the JSON answer. `fetch` cannot tell how much has been sent. */
export function sendToGateway(
  path: `/${string}`,
  file: File,
  { signal, onProgress }: { signal: AbortSignal; onProgress: (share: number) => void },
): Promise<unknown> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const request = Object.assign(new XMLHttpRequest(), { responseType: 'json' });
    request.open('PUT', path);
    // With its own type, a JSON file would be taken for the request's parameters.
    const headers = { ...credentials(), 'content-type': 'application/octet-stream' };
    for (const [name, value] of Object.entries(headers)) request.setRequestHeader(name, value);
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / (total || 1));
    request.onloadend = () => {
      if (request.status === 200) resolve(request.response);
      else reject(request.status === 0 ? new Error(NO_ANSWER) : failureOf(request.status, request.response));
    };
    signal.addEventListener('abort', () => request.abort());
    request.send(file);
  });
}

export function saveFile(content: BlobPart, name: string): void {
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Shows a failure as a notification. */
export async function download(path: string, name: string): Promise<void> {
  try {
    saveFile(await (await fetchFromGateway(path)).blob(), name);
  } catch (error) {
    notifications.show({ color: 'red', title: `Could not download ${name}`, message: messageOf(error) });
  }
}

const images = new Map<string, Promise<string | undefined>>();

async function loadImage(path: string): Promise<string | undefined> {
  try {
    const blob = await (await fetchFromGateway(path)).blob();
    return IMAGE_TYPES.test(blob.type) ? URL.createObjectURL(blob) : undefined;
  } catch {
    images.delete(path);
    return undefined;
  }
}

/** A `src` for an image behind the token; undefined until it has loaded. A path's content must never change. */
export function useImage(path: string | null | undefined): string | undefined {
  const [loaded, setLoaded] = useState<{ path: string; src?: string }>();
  useEffect(() => {
    if (!path) return undefined;
    let wanted = true;
    const loading = images.get(path) ?? loadImage(path);
    images.set(path, loading);
    void loading.then((src) => {
      if (wanted) setLoaded({ path, src });
    });
    return () => void (wanted = false);
  }, [path]);
  return loaded && loaded.path === path ? loaded.src : undefined;
}
