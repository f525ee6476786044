import type { Engine } from '../../../engine/engine.ts';
import type { ResourceManager } from '../../../engine/resourcemanager/resource-manager.ts';
import type { PageContent } from '../../../model/ui.ts';
import { aboutPage } from './about.ts';
import {
  applicationPage,
  applicationsPage,
  logsPage,
  nodesPage,
  type Source,
  schedulerPage,
  timelinePage,
} from './contents.ts';
import { historyPage } from './history.ts';

type Routed = { readonly content: PageContent } | { readonly redirect: string };

type Route = (source: Source, ...parts: (string | undefined)[]) => PageContent | string | undefined;

const ON_A_NODE = /^\/node\/containerlogs\//;

/** Hadoop's own paths, and one for the timeline. A string is a redirect, and undefined is a thing that does not exist. */
const ROUTES: readonly (readonly [RegExp, Route])[] = [
  [/^\/cluster(?:\/apps(?:\/(\w+))?)?$/, applicationsPage],
  [/^\/cluster\/app\/([^/]+)$/, applicationPage],
  [/^\/cluster\/nodes$/, nodesPage],
  [/^\/cluster\/scheduler$/, schedulerPage],
  [/^\/cluster\/timeline$/, timelinePage],
  [/^\/node\/containerlogs\/([^/]+)(?:\/[^/]+(?:\/([^/]+))?)?$/, logsPage],
  [
    /^\/(?:proxy\/application|cluster\/appattempt\/appattempt|cluster\/container\/container)_(\d+_\d+)[\d_]*$/,
    (_, stem) => `/cluster/app/application_${stem}`,
  ],
];

/** The page at a URL on the cluster's machine. Undefined if that is no page of ours, or nothing listens there. */
export function routePage(source: Omit<Source, 'rm'>, { port, pathname }: URL): Routed | undefined {
  const { engine } = source;
  const path = pathname.replace(/\/+$/, '');
  const rm = engine.resourceManager;
  const { server } = engine.jobHistory;
  const isHistory = [server?.webAddress, rm?.webAddress].some((address) => address?.endsWith(`:${port}`));
  const content = isHistory ? historyPage(server, path) : undefined;
  if (content) return { content };
  const daemon = engine.resourceManagers.at('webapp.address', `localhost:${port}`);
  if (daemon && path === '/cluster/cluster') return { content: aboutPage(engine, daemon) };
  if (!rm || !listens(engine, rm, port, path)) return undefined;
  const [pattern, route] = ROUTES.find(([each]) => each.test(path)) ?? [];
  if (!pattern || !route) return undefined;
  const parts = pattern.exec(path)?.slice(1) ?? [];
  const found = route({ ...source, rm }, ...parts);
  if (typeof found === 'string') return { redirect: found };
  const sentences = [
    `The ResourceManager does not know \`${parts[0]}\`. Without recovery, one that is restarted forgets all that came before.`,
  ];
  return { content: found ?? { kind: 'problem', title: 'Not found', sentences } };
}

/** Logs, like history, are also at the ResourceManager's port, so that one server can show every page. */
function listens({ nodeManagers }: Engine, rm: ResourceManager, port: string, path: string): boolean {
  const nodes = ON_A_NODE.test(path) ? [...nodeManagers.values()] : [];
  return [rm.webAddress, ...nodes.map((node) => node.httpAddress)].some((address) => address.endsWith(`:${port}`));
}
