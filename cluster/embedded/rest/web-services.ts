import { HadoopException, NotModelled } from '../../../engine/errors.ts';
import type { ResourceManager } from '../../../engine/resourcemanager/resource-manager.ts';
import type { HttpReply, HttpRequest } from '../../port.ts';
import { NotFound } from '../views/applications.ts';
import { getApplication, getApplications, getStatistics, getTimeouts } from './applications.ts';
import { getAttempt, getAttempts, getContainer, getContainers } from './attempts.ts';
import { getPriority, getQueue, getState, putPriority, putQueue, putState } from './changes.ts';
import { getInfo, getMetrics, getScheduler, getUserInfo } from './cluster.ts';
import { type Document, toJson, toXml } from './document.ts';
import { type Handler, notFound, type RestCall, type RestReply, UnreadableBody } from './exchange.ts';
import { getNode, getNodes } from './nodes.ts';
import { response } from './response.ts';

export const REST_ROOT = '/ws/v1/cluster';

/** Paths below `REST_ROOT`, with `*` for an id. */
const ROUTES: Readonly<Record<string, Readonly<Record<string, Handler>>>> = {
  '': { GET: getInfo },
  '/info': { GET: getInfo },
  '/userinfo': { GET: getUserInfo },
  '/metrics': { GET: getMetrics },
  '/scheduler': { GET: getScheduler },
  '/nodes': { GET: getNodes },
  '/nodes/*': { GET: getNode },
  '/appstatistics': { GET: getStatistics },
  '/apps': { GET: getApplications },
  '/apps/*': { GET: getApplication },
  '/apps/*/state': { GET: getState, PUT: putState },
  '/apps/*/queue': { GET: getQueue, PUT: putQueue },
  '/apps/*/priority': { GET: getPriority, PUT: putPriority },
  '/apps/*/timeouts': { GET: getTimeouts },
  '/apps/*/appattempts': { GET: getAttempts },
  '/apps/*/appattempts/*': { GET: getAttempt },
  '/apps/*/appattempts/*/containers': { GET: getContainers },
  '/apps/*/appattempts/*/containers/*': { GET: getContainer },
};

/** Hadoop's other resources. They are our gap, whereas any other path is the user's mistake. */
const UNMODELLED = new RegExp(
  `^/(${[
    'scheduler/.+|scheduler-conf.*|scheduler-overview|delegation-token.*|reservation/.+|containers/.+',
    '(get|add|remove|replace)-(node|rm-node)-.+|label-mappings|nodes/[^/]+/(resource|(get|replace)-labels)',
    'queues/[^/]+/access|apps/new-application|apps/[^/]+/timeout(s/.+)?',
  ].join('|')})$`,
);

/** By the exception's short name. Hadoop answers 503 to any that it does not expect, a wrong method included. */
const STATUS_OF: Readonly<Record<string, number>> = {
  BadRequestException: 400,
  IllegalArgumentException: 400,
  NotFoundException: 404,
  NotAcceptableException: 406,
};

const JSON_TYPE = 'application/json';
const XML_TYPE = 'application/xml';

/** Undefined if Hadoop has no such resource. `path` is the part after `REST_ROOT`. */
export function serveRest(rm: ResourceManager, request: HttpRequest, path: string): HttpReply | undefined {
  const { method = 'GET', headers, url } = request;
  if (UNMODELLED.test(path) || method === 'OPTIONS' || (path === '/apps' && method === 'POST')) {
    throw new NotModelled(`${method} ${REST_ROOT}${path}`);
  }
  const names = path.split('/');
  const [route = '', handlers] = Object.entries(ROUTES).find(([each]) => isMatch(each.split('/'), names)) ?? [];
  if (!handlers) return undefined;
  const verb = method === 'HEAD' ? 'GET' : method;
  const handler = Object.hasOwn(handlers, verb) ? handlers[verb] : undefined;
  if (!handler) return refusal('NotAllowed', 'HTTP 405 Method Not Allowed');
  if (verb === 'PUT' && !/^\s*application\/(json|xml)\s*(;|$)/i.test(headers?.['content-type'] ?? '')) {
    return refusal('NotSupported', 'HTTP 415 Unsupported Media Type');
  }
  const type = chooseType(headers?.accept);
  if (!type) return refusal('NotAcceptable', 'HTTP 406 Not Acceptable');

  const query = new URL(url).searchParams;
  const ids = names.filter((_, index) => route.split('/')[index] === '*');
  const user = query.get('user.name') || (rm.conf.get('hadoop.http.staticuser.user') ?? '');
  const { status, body, location } = answer(handler, { rm, request, query, ids, user });
  const isXml = type === XML_TYPE || (typeof body !== 'string' && body.isOnlyXml);
  const text = typeof body === 'string' ? body : (isXml ? toXml : toJson)(body);
  const contentType = `${isXml ? XML_TYPE : JSON_TYPE};charset=utf-8`;
  return response(rm, status, { ...(location && { Location: location }), 'Content-Type': contentType }, text);

  function refusal(name: string, message: string): HttpReply {
    const reply = remoteException(new HadoopException(`javax.ws.rs.${name}Exception`, message));
    return response(rm, reply.status, {}, toJson(reply.body));
  }
}

function isMatch(route: readonly string[], names: readonly string[]): boolean {
  return route.length === names.length && route.every((name, at) => name === names[at] || (name === '*' && names[at]));
}

function answer(handler: Handler, call: RestCall): RestReply {
  try {
    const result = handler(call);
    return 'status' in result ? result : { status: 200, body: result };
  } catch (error) {
    if (!(error instanceof HadoopException)) throw error;
    if (error instanceof UnreadableBody) return { ...remoteException(error), status: 400 };
    if (error instanceof NotFound) return remoteException(notFound(error.message));
    const isForbidden = error.javaClass.endsWith('.YarnException');
    return remoteException(
      isForbidden ? new HadoopException('javax.ws.rs.WebApplicationException', error.message) : error,
    );
  }
}

function remoteException({ javaClass, message }: HadoopException): { status: number; body: Document } {
  const exception = javaClass.slice(javaClass.lastIndexOf('.') + 1);
  const element = { exception, message: message || undefined, javaClassName: javaClass };
  return { status: STATUS_OF[exception] ?? 503, body: { name: 'RemoteException', element } };
}

/** JSON unless the client likes XML better, as a browser does. */
function chooseType(accept: string = ''): string | undefined {
  const wishes = (accept.trim() || '*/*')
    .toLowerCase()
    .split(',')
    .map((wish) => ({
      type: wish.split(';')[0]?.trim() ?? '',
      quality: Number(/;\s*q=([\d.]+)/.exec(wish)?.[1] ?? 1),
    }));
  wishes.sort((a, b) => b.quality - a.quality || Number(a.type.includes('*')) - Number(b.type.includes('*')));
  const best = wishes.find(({ type }) => [JSON_TYPE, XML_TYPE, 'application/*', '*/*'].includes(type));
  return best && (best.type === XML_TYPE ? XML_TYPE : JSON_TYPE);
}
