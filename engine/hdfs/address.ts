import type { Configuration } from '../conf/configuration.ts';
import { NotModelled } from '../errors.ts';
import { type ParsedPath, parsePath } from './path.ts';

const DEFAULT_PORT = '8020';
const THIS_MACHINE = ['localhost', '127.0.0.1', '0.0.0.0'];

export function defaultFileSystem(conf: Configuration): ParsedPath {
  const text = conf.trimmed('fs.defaultFS') ?? '';
  if (!/^hdfs:\/\/[^/]/.test(text)) throw new NotModelled(`a default file system other than HDFS ("${text}")`);
  return parsePath(text);
}

function endpointOf(authority: string = ''): string {
  const [host = '', port = DEFAULT_PORT] = authority.toLowerCase().split(':');
  return `${THIS_MACHINE.includes(host) ? 'localhost' : host}:${port}`;
}

/** The `hdfs://host:port` by which a client reaches this path. It must lead to the cluster's one NameNode. */
export function originOf(path: ParsedPath, client: ParsedPath, nameNode: ParsedPath): string {
  const { scheme = 'hdfs', authority = client.authority } = path;
  if (scheme !== 'hdfs') throw new NotModelled(`the file system "${scheme}:"`);
  if (endpointOf(authority) !== endpointOf(nameNode.authority)) {
    throw new NotModelled(`a NameNode at ${authority} (this cluster's is at ${nameNode.authority})`);
  }
  return `hdfs://${authority}`;
}
