import { escapeXml } from '../../../engine/conf/write-xml.ts';
import type { ResourceManager } from '../../../engine/resourcemanager/resource-manager.ts';
import type { HttpReply } from '../../port.ts';
import { response } from './response.ts';

/** Once an application has finished, its tracking URL leads to the page that its ApplicationMaster named last. */
export function serveProxy(rm: ResourceManager, path: string, search: string): HttpReply | undefined {
  const [, id = '', rest = ''] = /^\/proxy\/(application_\d+_\d+)(\/.*)?$/.exec(path) ?? [];
  const trackingUrl = rm.application(id)?.trackingUrl;
  if (!trackingUrl?.startsWith('http')) return undefined;
  const target = trackingUrl + encodeURI(rest) + search;
  const page = `<html><body><h1>Moved</h1><div>Content has moved <a href="${escapeXml(target)}">here</a></div></body></html>\n`;
  return response(rm, 302, { 'Content-Type': 'text/html;charset=utf-8', Location: target }, page);
}
