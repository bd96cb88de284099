import type { Dispatcher } from 'undici';

const HAS_SCHEME = /^[a-z][a-z\d+.-]*:\/\//i;
const PROXY_SCHEMES = ['http:', 'https:', 'socks:', 'socks5:'];

/** By the variables that each was made from, so that its connections are used again. */
const dispatchers = new Map<string, Dispatcher>();

/** The proxy could not be used, so the request never left. */
class ProxyFailure extends Error {
  readonly code = 'PROXY_UNREACHABLE';
}

/**
 * `fetch`, through the proxy that HTTP_PROXY, HTTPS_PROXY and NO_PROXY name, which Node's own ignores. When the proxy
 * is at fault, the error's `cause` has the code `PROXY_UNREACHABLE`.
 */
export async function httpFetch(url: string, init: RequestInit = {}): Promise<Response> {
  const proxy = variable('http_proxy');
  const chosen = url.startsWith('https:') ? (variable('https_proxy') ?? proxy) : proxy;
  if (!chosen) return fetch(url, init);

  const address = HAS_SCHEME.test(chosen.value) ? chosen.value : `http://${chosen.value}`;
  // The value may hold a password, so no message quotes it.
  const failure = (reason: string): TypeError =>
    new TypeError('fetch failed', { cause: new ProxyFailure(`the proxy in ${chosen.name} ${reason}`) });
  if (!isProxyUrl(address)) throw failure('is not a URL such as http://HOST:PORT');

  const undici = await import('undici');
  const options = { httpProxy: address, httpsProxy: address, noProxy: variable('no_proxy')?.value ?? '' };
  const key = JSON.stringify(options);
  // Many proxies open tunnels to port 443 only, so plain HTTP is forwarded without one.
  const dispatcher = dispatchers.get(key) ?? new undici.EnvHttpProxyAgent({ ...options, proxyTunnel: false });
  dispatchers.set(key, dispatcher);
  try {
    // Node's own fetch may be of another version than the dispatcher.
    return (await undici.fetch(url, { ...(init as object), dispatcher })) as unknown as Response;
  } catch (error) {
    const reason = faultOfProxy(error, new URL(address));
    throw reason ? failure(reason) : error;
  }
}

/** As for curl and git, lower case comes first. An empty one is not set. */
function variable(lowerCase: string): { name: string; value: string } | undefined {
  return [lowerCase, lowerCase.toUpperCase()]
    .map((name) => ({ name, value: process.env[name]?.trim() ?? '' }))
    .find(({ value }) => value !== '');
}

function isProxyUrl(address: string): boolean {
  try {
    // A stray % in the password would stop the dispatcher, with no word of where it is.
    decodeURIComponent(address);
    return PROXY_SCHEMES.includes(new URL(address).protocol);
  } catch {
    return false;
  }
}

function faultOfProxy(error: unknown, proxy: URL): string | undefined {
  if (!(error instanceof Error)) return undefined;
  const status = /^Proxy .*\((\d{3})\)/.exec(error.message)?.[1];
  if (status === '407') return 'wants a user and a password, as in http://USER:PASSWORD@HOST:PORT';
  if (status) return `refused the connection with HTTP ${status}`;
  const { code, port, hostname, syscall } = error as NodeJS.ErrnoException & { port?: number; hostname?: string };
  const isOurs = syscall === 'connect' ? String(port) === proxy.port : hostname === proxy.hostname;
  if (isOurs || code === 'UND_ERR_PRX_CONN') return `does not answer (${code})`;
  return faultOfProxy(error instanceof AggregateError ? error.errors[0] : error.cause, proxy);
}
