import type { Decision, TimedDecision } from '../../engine/decisions.ts';
import { HadoopException } from '../../engine/errors.ts';
import type { ContainerSpan } from '../../model/timeline.ts';
import type { CommandHandle, Evidence } from '../port.ts';
import type { HeldBack } from './conf/screened-conf.ts';

/** What a real cluster's logs and the adapter's own screening have shown. */
export class Findings {
  private readonly decisions: TimedDecision[] = [];
  private readonly heldBack = new Map<string, HeldBack & { timeMs: number; command?: CommandHandle }>();
  private readonly spans = new Map<string, ContainerSpan>();
  /** By host. An id changes when its NodeManager is restarted. */
  private readonly nodeIds = new Map<string, string>();
  private readonly attempts = new Set<string>();
  private commandsSeen = 0;

  /** What was held back from one command alone bears only on that command's applications. */
  noteHeldBack(items: readonly HeldBack[], command?: CommandHandle): void {
    this.commandsSeen += 1;
    for (const item of items) {
      const isOwn = command !== undefined && item.settings.every(({ origin }) => origin === 'command line');
      const key = JSON.stringify([item, isOwn && this.commandsSeen]);
      this.heldBack.set(key, { ...item, timeMs: Date.now(), command: isOwn ? command : undefined });
    }
  }

  /** `log` is given if the daemon died. */
  noteStart(daemon: string, log?: string): void {
    const verdict = { daemon, during: 'start', settings: [] } as const;
    this.record(
      log === undefined
        ? { kind: 'conf-accepted', ...verdict }
        : { kind: 'conf-refused', ...verdict, error: rootCause(log) },
    );
  }

  noteRefresh(exitCode: number, stderr: string): void {
    const verdict = { daemon: 'ResourceManager', during: 'refresh', settings: [] } as const;
    if (exitCode === 0) this.record({ kind: 'conf-accepted', ...verdict });
    else if (/AdminService\.refreshQueues/.test(stderr) && !/AccessControlException/.test(stderr)) {
      this.record({ kind: 'conf-refused', ...verdict, error: rootCause(stderr) });
    }
  }

  /** The ResourceManager's audit log has a line for each container that it grants or takes back. */
  noteAuditLine(line: string): void {
    const preempted = this.spans.get(/ container preempted, .*containerId=(\w+)/.exec(line)?.[1] ?? '');
    if (preempted) this.spans.set(preempted.containerId, { ...preempted, isPreempted: true });
    const pattern =
      /OPERATION=AM (Allocated|Released) Container\t.*APPID=(\w+)\tCONTAINERID=(\w+)\tRESOURCE=<memory:(\d+)/;
    const [, change, applicationId = '', containerId = '', memoryMb] = pattern.exec(line) ?? [];
    if (change === 'Released') this.endSpan(containerId);
    if (change !== 'Allocated') return;
    // After a recovery the numbers start again, so an ApplicationMaster is the first container of its attempt.
    const attempt = containerId.split('_').slice(-4, -1).join('_');
    const role = containerId.endsWith('_000001') && !this.attempts.has(attempt) ? 'ApplicationMaster' : 'task';
    this.attempts.add(attempt);
    const span = { containerId, applicationId, role, memoryMb: Number(memoryMb), node: '', startMs: Date.now() };
    this.spans.set(containerId, span);
  }

  /** Only a NodeManager's audit log says where a container is. */
  noteNodeAuditLine(host: string, line: string): void {
    const [, containerId = ''] = /OPERATION=Start Container Request\t.*CONTAINERID=(\w+)/.exec(line) ?? [];
    const span = this.spans.get(containerId);
    if (span) this.spans.set(containerId, { ...span, node: host });
  }

  noteNode(id: string): void {
    this.nodeIds.set(id.replace(/:\d+$/, ''), id);
  }

  evidence(): Evidence {
    const notModelled = [...this.heldBack.values()].flatMap(({ command, ...item }): TimedDecision[] => {
      const applicationIds = command
        ? command.applicationIds.length > 0
          ? command.applicationIds
          : ['']
        : [undefined];
      return applicationIds.map((applicationId) => ({ kind: 'not-modelled', ...item, applicationId }));
    });
    const [anyNode = 'localhost'] = this.nodeIds.values();
    return {
      decisions: [...notModelled, ...this.decisions],
      containers: [...this.spans.values()].map((span) => ({ ...span, node: this.nodeIds.get(span.node) ?? anyNode })),
    };
  }

  /** Ends the stay of the containers that a restarted ResourceManager will never report on. */
  endSpansExcept(isListed: (applicationId: string) => boolean): void {
    for (const { containerId, applicationId } of this.spans.values())
      if (!isListed(applicationId)) this.endSpan(containerId);
  }

  holdsContainers(applicationId: string): boolean {
    return [...this.spans.values()].some((span) => span.applicationId === applicationId && span.endMs === undefined);
  }

  private endSpan(containerId: string): void {
    const span = this.spans.get(containerId);
    if (span) this.spans.set(containerId, { ...span, endMs: span.endMs ?? Date.now() });
  }

  private record(decision: Decision): void {
    this.decisions.push({ ...decision, timeMs: Date.now() });
  }
}

/** The innermost exception of the last stack trace in a log. */
function rootCause(log: string): HadoopException {
  const thrown = [
    ...log.matchAll(
      /^(?:Caused by: |Exception in thread "\w+" |\w+: )?((?:[a-z\d]+\.)+[\w$]*(?:Exception|Error))(?:: (.*))?$/gm,
    ),
  ];
  const [, javaClass = 'java.lang.RuntimeException', message = log.trim().split('\n').at(-1) ?? ''] =
    thrown.at(-1) ?? [];
  return new HadoopException(javaClass, message);
}
