import type { Engine } from '../../../engine/engine.ts';
import type { Application } from '../../../engine/resourcemanager/application.ts';
import { clusterMetrics } from '../../../engine/resourcemanager/metrics.ts';
import type { ResourceManager } from '../../../engine/resourcemanager/resource-manager.ts';
import type { ContainerSpan, Timeline, TimelineApplication } from '../../../model/timeline.ts';
import type { ApplicationView, ContainerView, PageContent, QueueView } from '../../../model/ui.ts';
import type { Why } from '../../../model/why.ts';
import type { QueueReport } from '../schedulers/scheduler-view.ts';
import { schedulerViewOf } from '../schedulers/view-of.ts';
import { APPLICATION_STATES } from '../views/applications.ts';
import { nodeUsage } from '../views/nodes.ts';
import { LogArchive } from '../yarn/logs/stores.ts';

// The engine's state, as the pages show it. Looking changes nothing.

const MOST_APPLICATIONS = 100;
const MOST_CONTAINERS = 200;

export interface Source {
  readonly engine: Engine;
  readonly rm: ResourceManager;
  readonly startMs: number;
  why(applicationId: string): Why | undefined;
}

export function applicationsPage(source: Source, typed?: string): PageContent | undefined {
  const state = typed?.toUpperCase();
  if (state !== undefined && !APPLICATION_STATES.includes(state)) return undefined;
  const all = [...source.rm.applications.values()].reverse();
  const countsByState: Record<string, number> = {};
  for (const each of all) countsByState[each.state] = (countsByState[each.state] ?? 0) + 1;
  const listed = all.filter((each) => state === undefined || each.state === state);
  const { total, allocated, pending, containersAllocated, nodes } = clusterMetrics(source.rm);
  return {
    kind: 'applications',
    figures: {
      totalMb: total.memoryMb,
      usedMb: allocated.memoryMb,
      pendingMb: pending.memoryMb,
      containers: containersAllocated,
      nodes: nodes.RUNNING,
    },
    state,
    countsByState,
    applications: listed.slice(0, MOST_APPLICATIONS).map((each) => viewOf(source, each)),
    omitted: Math.max(0, listed.length - MOST_APPLICATIONS),
  };
}

export function applicationPage(source: Source, id: string = ''): PageContent | undefined {
  const application = source.rm.applications.get(id);
  if (!application) return undefined;
  const spans = source.engine.trace.containers.filter(({ applicationId }) => applicationId === id);
  const messages = application.conversation?.messages();
  return {
    kind: 'application',
    application: viewOf(source, application),
    containers: spans.slice(0, MOST_CONTAINERS).map((span) => containerOf(source, span)),
    omitted: Math.max(0, spans.length - MOST_CONTAINERS),
    sequence: messages && { applicationId: id, name: application.name, messages },
  };
}

export function nodesPage(source: Source): PageContent {
  const live = source.engine.trace.containers.filter(({ endMs }) => endMs === undefined);
  const nodes = [...source.rm.nodes.byId.values()].map((node) => {
    const { used } = nodeUsage(node);
    const own = live.filter(({ containerId }) => node.containers.has(containerId) || node.dying.has(containerId));
    return {
      name: node.id,
      state: node.state,
      healthReport: node.healthReport,
      memoryMb: node.total.memoryMb,
      usedMb: used.memoryMb,
      vcores: node.total.vcores,
      usedVcores: used.vcores,
      containers: own.map((span) => containerOf(source, span)),
    };
  });
  return { kind: 'nodes', nodes, timeline: timelineOf(source) };
}

export function schedulerPage({ rm }: Source): PageContent | undefined {
  const paths = [...rm.applications.values()].filter(({ hasEnded }) => !hasEnded).map(({ queue }) => `${queue}.`);
  const treeOf = (queue: QueueReport, parent?: QueueReport): QueueView => ({
    name: queue.path.slice(queue.path.lastIndexOf('.') + 1),
    path: queue.path,
    state: queue.state,
    capacityPercent:
      100 * (queue.fair ? queue.fair.steadyMb / ((parent ?? queue).fair?.steadyMb || 1) : queue.capacity),
    guaranteedMb: queue.fair?.steadyMb ?? queue.guarantee.memoryMb,
    fair: queue.fair && { policy: queue.fair.policy, instantaneousMb: queue.guarantee.memoryMb },
    maximumMb: queue.maximum.memoryMb,
    usedMb: queue.used.memoryMb,
    pendingMb: queue.pending.memoryMb,
    applicationCount: paths.filter((path) => !parent || path.startsWith(`${queue.path}.`)).length,
    children: queue.children().map((child) => treeOf(child, queue)),
  });
  const root = schedulerViewOf(rm).queue('root');
  return root && { kind: 'scheduler', root: treeOf(root) };
}

export function timelinePage(source: Source): PageContent {
  return { kind: 'timeline', timeline: timelineOf(source) };
}

function timelineOf({ engine, rm, startMs }: Source): Timeline {
  const running = [...rm.nodes.byId.values()].filter(({ state }) => state === 'RUNNING');
  return {
    startMs,
    endMs: engine.clock.nowMs,
    nodes: running.map(({ id, total }) => ({ name: id, memoryMb: total.memoryMb })),
    applications: engine.applications.map(summaryOf),
    containers: engine.trace.containers,
  };
}

/** From the NodeManager's disk while they are there, and from HDFS afterwards. */
export function logsPage(source: Source, id?: string, name?: string): PageContent | undefined {
  const { engine, rm } = source;
  const span = engine.trace.containers.find(({ containerId }) => containerId === id);
  if (!span) return undefined;
  const { applicationId } = span;
  const isOwn = ({ containerId }: { readonly containerId: string }): boolean => containerId === id;
  const local = [...engine.nodeManagers.values()].flatMap((node) => node.applications.get(applicationId)?.logs ?? []);
  const user = ownerOf(source, span);
  const archive = new LogArchive(engine.hdfs.client(user, rm.conf), rm.conf, applicationId);
  const files = local.find(isOwn)?.files() ?? archive.read(user, false).logs.find(isOwn)?.files ?? [];
  return {
    kind: 'logs',
    container: containerOf(source, span),
    files: files.filter((file) => name === undefined || file.name === name),
  };
}

function summaryOf({ id, name, queue, state, finalStatus, submittedMs }: Application): TimelineApplication {
  return { id, name, queue, state, finalStatus, submittedMs };
}

function viewOf({ engine, why }: Source, application: Application): ApplicationView {
  const { user, type, progress, hasEnded, diagnostics, attempt, finishedMs, submittedMs } = application;
  const live = attempt?.hasEnded ? undefined : attempt;
  return {
    ...summaryOf(application),
    ...{ user, type, progress, hasEnded, diagnostics },
    elapsedMs: (finishedMs || engine.clock.nowMs) - submittedMs,
    containerCount: live?.containers.size ?? 0,
    usedMb: live?.used.memoryMb ?? 0,
    why: why(application.id),
  };
}

function containerOf(source: Source, span: ContainerSpan): ContainerView {
  return { ...span, logsPath: `/node/containerlogs/${span.containerId}/${encodeURIComponent(ownerOf(source, span))}` };
}

function ownerOf({ engine }: Source, { applicationId }: ContainerSpan): string {
  return engine.applications.findLast(({ id }) => id === applicationId)?.user ?? '';
}
