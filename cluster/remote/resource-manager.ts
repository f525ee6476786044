import { Agent, request } from 'undici';
import { ClusterUnavailable } from '../port.ts';

const DEFAULT_PORT = '8088';
const TIMEOUT_MS = 15_000;
const MAX_REDIRECTS = 5;
const MAX_REPLY_MIB = 32;

export interface Reply {
  readonly status: number;
  readonly body: string;
}

/** The ResourceManager's web address as people write it: with or without `http://`, or copied from any of its pages. */
export function resourceManagerUrl(text: string): URL {
  const hasScheme = /^[a-z][a-z\d+.-]*:\/\//i.test(text.trim());
  const written = hasScheme ? text.trim() : `http://${text.trim()}`;
  const url = URL.canParse(written) ? new URL(written) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new ClusterUnavailable("--url needs the ResourceManager's web address, such as http://localhost:8088");
  }
  if (url.username || url.password)
    throw new ClusterUnavailable('--url cannot log in, so it takes no user or password');
  if (!hasScheme && !/^[^/]*:\d+(\/|$)/.test(text.trim())) url.port = DEFAULT_PORT;
  const user = url.searchParams.get('user.name');
  url.search = user === null ? '' : new URLSearchParams({ 'user.name': user }).toString();
  url.hash = '';
  url.pathname = url.pathname.replace(/\/(ws\/v1|cluster|ui2)(\/.*)?$|\/$/, '');
  return url;
}

/** Reads a running ResourceManager's REST API. It sends nothing but GET. */
export class RemoteResourceManager {
  private readonly dispatcher = new Agent({ maxResponseSize: MAX_REPLY_MIB * 2 ** 20 });

  constructor(
    private readonly base: URL,
    private readonly timeoutMs: number = TIMEOUT_MS,
  ) {}

  /** Follows a standby to the active one. Rejects with `ClusterUnavailable` unless the answer is JSON. */
  async get(path: string): Promise<Reply> {
    let url = new URL(this.base.pathname.replace(/\/$/, '') + path, this.base);
    for (const [name, value] of this.base.searchParams) url.searchParams.set(name, value);
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects += 1) {
      const { status, body, target } = await this.fetch(url);
      if (/^(Can not find any|There is no) active RM/.test(body)) {
        throw new ClusterUnavailable(`${url.origin} is a standby ResourceManager, and none is active`);
      }
      if (target === undefined) return checked({ status, body }, url);
      const next = URL.canParse(target, url.href) ? new URL(target, url) : undefined;
      // A standby sends a request on unchanged. Anything else is a login page or the like.
      if (!next || !/^https?:$/.test(next.protocol) || !next.pathname.endsWith(path.replace(/\?.*/, ''))) {
        throw new ClusterUnavailable(
          `${url.origin} redirects to ${target.slice(0, 200)}, which is not a ResourceManager's REST API`,
        );
      }
      url = next;
    }
    throw new ClusterUnavailable(`${this.base.origin} redirects in a circle, as standbys do while none is active`);
  }

  close(): Promise<void> {
    return this.dispatcher.destroy();
  }

  private async fetch(url: URL): Promise<Reply & { readonly target: string | undefined }> {
    // One limit for the whole exchange, or a reply that trickles would never end.
    const signal = AbortSignal.timeout(this.timeoutMs);
    try {
      const options = { dispatcher: this.dispatcher, signal, headers: { accept: 'application/json' } };
      const { statusCode: status, headers, body } = await request(url, options);
      const location = status >= 300 && status < 400 ? headers.location?.toString() : undefined;
      const text = await body.text();
      // Hadoop 2's standby answers 200 with a `Refresh` header.
      const refresh = text.startsWith('This is standby RM')
        ? /url=(.*)/i.exec(String(headers.refresh))?.[1]
        : undefined;
      return { status, body: text, target: location ?? refresh };
    } catch (error) {
      const problem = signal.aborted ? `did not answer in ${this.timeoutMs / 1000} s` : problemOf(error);
      throw new ClusterUnavailable(`${url.origin} ${problem}`);
    }
  }
}

function problemOf(error: unknown): string {
  const { code, message } = error as NodeJS.ErrnoException;
  if (code === 'ECONNREFUSED')
    return 'refused the connection. Is the ResourceManager running, and is that its web port?';
  if (code === 'ENOTFOUND' || code === 'EAI_AGAIN') return 'names a host that cannot be found';
  if (code === 'UND_ERR_RES_EXCEEDED_MAX_SIZE') return `sent more than the limit of ${MAX_REPLY_MIB} MiB`;
  return `could not be read: ${message || code}`;
}

function checked(reply: Reply, { origin, pathname }: URL): Reply {
  const { status, body } = reply;
  if (status === 401 || status === 403) {
    throw new ClusterUnavailable(
      `${origin} wants a login (HTTP ${status}). With simple authentication, add ?user.name=NAME to the address. Kerberos is not supported.`,
    );
  }
  if (body.includes('Hadoop IPC port')) {
    throw new ClusterUnavailable(`${origin} is one of Hadoop's RPC ports. The web port is usually ${DEFAULT_PORT}.`);
  }
  if (status >= 500) throw new ClusterUnavailable(`${origin} answered ${pathname} with HTTP ${status}`);
  try {
    JSON.parse(body);
    return reply;
  } catch {
    throw new ClusterUnavailable(
      `${origin} answered ${pathname} with HTTP ${status} and no JSON. Is it a ResourceManager's web address?`,
    );
  }
}
