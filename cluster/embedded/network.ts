import type { Engine } from '../../engine/engine.ts';
import type { HttpReply, HttpRequest } from '../port.ts';

const OWN_HOSTS = /^(localhost|127\.\d+\.\d+\.\d+|0\.0\.0\.0|\[::1\])$/;

/** Daemons that listen on a real cluster, and whose pages the engine does not serve. */
const UNSERVED: Readonly<Record<string, string>> = {
  8042: "the NodeManager's web pages and REST API",
  9864: "the DataNode's web pages",
  9870: "the NameNode's web pages and WebHDFS",
  19888: "the job history server's web pages and REST API",
};

/** Decides who answers a URL. No socket is ever opened. */
export function route(engine: Engine, request: HttpRequest): HttpReply {
  const { hostname, port } = new URL(request.url);
  if (!OWN_HOSTS.test(hostname)) return { kind: 'unknown-host' };
  const { resourceManager, unmodelledStart } = engine;
  if (resourceManager?.webAddress.endsWith(`:${port}`)) return { kind: 'not-modelled', what: 'REST' };
  const what = (port === '8088' ? unmodelledStart?.message : undefined) ?? UNSERVED[port];
  return what === undefined ? { kind: 'refused' } : { kind: 'not-modelled', what };
}
