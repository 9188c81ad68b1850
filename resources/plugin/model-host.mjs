// Which host serves a session's model. DeepSeek's adapter keeps its provider id whatever its base URL is, and takes
// that URL from settings, variables and `.env` files, so the request itself is the only sure witness.
import { subscribe, unsubscribe } from 'node:diagnostics_channel';

const CHANNEL = 'undici:request:create';
const SESSION_HEADER = 'x-deepseek-harness-session-id';

/**
 * @param {(session: string, host: string) => void} found It must not throw.
 * @returns {() => void} Stops watching.
 */
export function watchModelHosts(found) {
  /** @param {any} message */
  const watch = ({ request: { headers, origin } }) => {
    const place = Array.isArray(headers) ? headers.indexOf(SESSION_HEADER) : -1;
    if (place >= 0 && URL.canParse(origin)) found(headers[place + 1], new URL(origin).hostname);
  };
  subscribe(CHANNEL, watch);
  return () => void unsubscribe(CHANNEL, watch);
}
