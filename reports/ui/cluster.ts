import type { Timeline } from '../../model/timeline.ts';
import type { Page, QueueView } from '../../model/ui.ts';
import { presentQueues } from '../queues.ts';
import { legendOf, OTHER_SERIES } from '../timeline/applications.ts';
import { staysOf } from '../timeline/stay.ts';
import { presentTimeline } from '../timeline/timeline.ts';
import { type Content, containerRow, type View } from './applications.ts';

const MOST_CHANGES = 8;
/** Of the end of a log, where the cause of a failure is. */
const MOST_LOG_LENGTH = 19_000;
/** What a program wrote comes before what the NodeManager wrote to launch it. */
const PROGRAM_LOGS = ['stderr', 'stdout', 'syslog'];

export function presentScheduler({ root }: Content<'scheduler'>): View {
  const { rows, ...rest } = presentQueues(root);
  const shareOf = (mb: number): number => (root.maximumMb > 0 ? Math.min(1, mb / root.maximumMb) : 0);
  return {
    title: 'Queues',
    ...rest,
    rows: rows.map((row) => {
      const { usedMb, guaranteedMb } = row.queue as QueueView;
      return {
        ...row,
        used: shareOf(usedMb),
        within: shareOf(Math.min(usedMb, guaranteedMb)),
        borrowedMb: Math.max(0, usedMb - guaranteedMb),
      };
    }),
  };
}

export function presentNodes({ nodes, timeline }: Content<'nodes'>, page: Page): View {
  // An application has the same number and fill here as on the timeline.
  const { marks } = legendOf(timeline, staysOf(timeline));
  return {
    title: 'Nodes',
    nodes: nodes.map((node) => {
      let offsetMb = 0;
      const containers = node.containers.map((container) => {
        const x = offsetMb / node.memoryMb;
        offsetMb += container.memoryMb;
        const width = container.memoryMb / node.memoryMb;
        const { number = 0, series = OTHER_SERIES } = marks.get(container.applicationId) ?? {};
        const isMaster = container.role === 'ApplicationMaster';
        const label = width >= 0.2 ? `#${number} ${isMaster ? 'AM' : container.role}` : width >= 0.08 && `#${number}`;
        return { ...containerRow(container, page), x, width, middle: x + width / 2, series, label };
      });
      return { ...node, containers, freeMb: node.memoryMb - node.usedMb };
    }),
  };
}

export function presentChanges({ timeline }: Content<'timeline'>): View {
  return { title: 'Timeline', timeline: presentTimeline(timeline), changes: latestChanges(timeline) };
}

export function presentLogs({ container, files }: Content<'logs'>, page: Page): View {
  const shown = files.map(({ name, text }) => ({
    name,
    length: text.length,
    text: text.slice(-MOST_LOG_LENGTH),
    isCut: text.length > MOST_LOG_LENGTH,
    isOpen: text !== '' && (files.length === 1 || PROGRAM_LOGS.includes(name)),
  }));
  return {
    title: `Logs of ${container.containerId}`,
    container: containerRow(container, page),
    files: shown.toSorted((a, b) => Number(PROGRAM_LOGS.includes(b.name)) - Number(PROGRAM_LOGS.includes(a.name))),
  };
}

/** The newest first, so that each step of the clock shows at the top. */
function latestChanges({ applications, containers, startMs }: Timeline): object[] {
  const numbers = new Map(applications.map(({ id }, index) => [id, index + 1]));
  const changes = [
    ...applications.map(({ id, queue, submittedMs }) => ({ id, atMs: submittedMs, what: `was submitted to ${queue}` })),
    ...containers.flatMap(({ applicationId: id, role, memoryMb, startMs: atMs, endMs }) => [
      { id, atMs, what: `got ${memoryMb} MB for its ${role}` },
      ...(endMs === undefined ? [] : [{ id, atMs: endMs, what: `gave back the ${memoryMb} MB of its ${role}` }]),
    ]),
  ];
  return changes
    .sort((a, b) => a.atMs - b.atMs)
    .slice(-MOST_CHANGES)
    .reverse()
    .map((change) => ({ ...change, number: numbers.get(change.id), atMs: Math.max(0, change.atMs - startMs) }));
}
