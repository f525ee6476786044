import type { Configuration } from '../../../engine/conf/configuration.ts';
import { DEFAULTS, defaultsFileOf } from '../../../engine/conf/hadoop-keys.ts';
import type { ResourceManager } from '../../../engine/resourcemanager/resource-manager.ts';
import type { HttpReply, HttpRequest } from '../../port.ts';
import { escapeXml } from './document.ts';
import { response } from './response.ts';

interface ConfProperty {
  readonly key: string;
  readonly value: string;
  readonly isFinal: boolean;
  readonly resource: string;
}

/** `/conf`: the settings that the ResourceManager started on. The scheduler's own file is not among them. */
export function serveConf(rm: ResourceManager, { url, headers }: HttpRequest): HttpReply {
  const isJson = headers?.accept?.includes('json') ?? false;
  const name = new URL(url).searchParams.get('name');
  const conf = rm.siteConf();
  const keys = name ? [name] : [...new Set([...DEFAULTS.keys(), ...conf.keys()])];
  const properties = keys.flatMap((key) => propertyOf(conf, key, isJson) ?? []);
  const type = { 'Content-Type': `${isJson ? 'application/json' : 'text/xml'};charset=utf-8` };
  if (properties.length === 0) return response(rm, 404, type, '');
  if (isJson) return response(rm, 200, type, JSON.stringify(name ? { property: properties[0] } : { properties }));
  const lines = properties.map(
    ({ key, value, isFinal, resource }) =>
      `<property><name>${escapeXml(key)}</name><value>${escapeXml(value)}</value><final>${isFinal}</final>` +
      `<source>${escapeXml(resource)}</source></property>\n`,
  );
  const declaration = '<?xml version="1.0" encoding="UTF-8" standalone="no"?>';
  return response(rm, 200, type, `${declaration}<configuration>\n${lines.join('')}</configuration>`);
}

/** The JSON form expands variables, and the XML form does not. */
function propertyOf(conf: Configuration, key: string, isExpanded: boolean): ConfProperty | undefined {
  const { origin, value: expanded } = conf.setting(key);
  const value = isExpanded ? expanded : conf.raw(key);
  const resource = typeof origin === 'string' ? defaultsFileOf(key) : origin.file;
  return value === undefined ? undefined : { key, value, isFinal: conf.finalKeys.has(key), resource };
}
