import type { Application } from '../../../../engine/resourcemanager/application.ts';
import type { RmContainer } from '../../../../engine/resourcemanager/rm-container.ts';
import { parseContainerId } from '../../views/ids.ts';
import { type Client, REFUSED } from '../client.ts';
import { formatFileList, titleOf } from './format.ts';
import { BadRequest, type LogsRequest } from './request.ts';
import { type LogArchive, nodeFileName, readLocal, type StoredLogs } from './stores.ts';

interface Subject {
  /** Undefined if the ResourceManager does not know it, and it then counts as finished. */
  readonly application: Application | undefined;
  readonly owner: string;
  readonly archive: LogArchive;
}

/** Answers one `yarn logs` request. */
export class LogSearch {
  private readonly isRunning: boolean;

  constructor(
    private readonly client: Client,
    private readonly request: LogsRequest,
    private readonly subject: Subject,
    private readonly emit: (logs: StoredLogs) => void,
  ) {
    this.isRunning = subject.application?.hasEnded === false;
  }

  /** Returns the exit code. */
  run(): number {
    const { action, masters, containerId, nodeId } = this.request;
    if (action === 'show_container_log_info') return this.listFiles();
    if (action === 'list_nodes') return this.listNodes();
    if (action === 'show_application_log_info') return this.listContainers();
    if (masters) return this.printMasters(masters);
    if (containerId !== undefined) return this.printContainer(containerId);
    if (nodeId !== undefined) throw new BadRequest('Should at least provide ContainerId!', true);
    return this.printApplication();
  }

  private printApplication(): number {
    const { applicationId, pattern } = this.request;
    const found = this.isRunning
      ? this.local()
          .map((logs) => this.printOrComplain(logs.containerId, [logs]))
          .includes(true)
      : this.print(this.aggregated());
    if (found) return 0;
    if (!this.isRunning) {
      this.client.warn(
        `Can not find any log file matching the pattern: ${pattern} for the application: ${applicationId}`,
      );
    }
    return this.refuse(
      `Can not find the logs for the application: ${applicationId} with the appOwner: ${this.subject.owner}`,
    );
  }

  private printContainer(id: string): number {
    const local = this.local(id);
    if (this.printOrComplain(id, local.length > 0 ? local : this.aggregated(id))) return 0;
    if (!this.isRunning || local.length > 0) return REFUSED;
    const { applicationId } = this.request;
    return this.refuse(
      `Unable to get logs for this container:${id} for the application:${applicationId} with the appOwner: ${this.subject.owner}`,
      `The application: ${applicationId} is still running, and we can not get Container report for the container: ${id}. ` +
        'Please try later or after the application finishes.',
    );
  }

  private printMasters(wanted: NonNullable<LogsRequest['masters']>): number {
    const { applicationId } = this.request;
    const attempts = this.subject.application?.attempts ?? [];
    if (attempts.length === 0) {
      return this.refuse(
        `Unable to get AM container informations for the application:${applicationId}`,
        ...(this.subject.application ? ['JSONObject["appAttempt"] not found.'] : []),
        'Please enable the timeline service and make sure the timeline server is running.',
        `Can not get AMContainers logs for the application:${applicationId} with the appOwner:${this.subject.owner}`,
      );
    }
    if (wanted === 'ALL') this.client.print('', 'Specified ALL for -am option. Printed logs for all am containers.');
    const numbers = wanted === 'ALL' ? attempts.map(({ number }) => number) : wanted;
    const missing = numbers.find((number) => number > attempts.length);
    if (missing) {
      return this.refuse(
        `ERROR: Specified AM containerId (${missing}) exceeds the number of AM containers (${attempts.length}).`,
      );
    }
    for (const { master } of new Set(numbers.flatMap((number) => attempts.at(number < 0 ? -1 : number - 1) ?? []))) {
      if (master)
        this.printOrComplain(master.id, this.isRunning ? [this.readLocal(master)] : this.aggregated(master.id));
      else
        this.client.warn(
          'Can not get the logs for the container: ',
          'The node http address is required to get container logs for the Running application.',
        );
    }
    return 0;
  }

  private listFiles(): number {
    const { containerId, applicationId } = this.request;
    const local = this.local(containerId);
    const found = local.length > 0 ? local : this.aggregated(containerId);
    for (const logs of found) this.client.print(...formatFileList(logs));
    if (found.length > 0) return 0;
    if (this.isRunning) return this.refuse(`Can not find any matched containers for the application: ${applicationId}`);
    return containerId ? this.refuse(`Can not find log metadata for container: ${containerId}`) : REFUSED;
  }

  private listNodes(): number {
    if (this.isRunning) return this.refuse('The -list_nodes command can be only used with finished applications');
    const nodes = new Set(this.aggregated().map(({ node }) => node));
    if (nodes.size > 0) this.client.print(...nodes, '');
    return 0;
  }

  private listContainers(): number {
    const { applicationId, containerId } = this.request;
    const local = this.local(containerId);
    if (this.isRunning && local.length === 0) {
      return this.refuse(`Can not find any containers for the application:${applicationId}.`);
    }
    this.client.print(`Application State: ${this.isRunning ? 'Running' : 'Completed'}.`);
    const found = this.isRunning ? local : this.aggregated(containerId);
    for (const logs of found) this.client.print(titleOf(logs));
    if (found.length === 0)
      this.client.warn(`Can not find any container information for the application: ${applicationId}`);
    return 0;
  }

  /** The ResourceManager knows only the containers that are alive, so the logs of ended tasks are not listed. */
  private local(containerId?: string): StoredLogs[] {
    const containers = this.isRunning ? [...(this.subject.application?.attempt?.containers.values() ?? [])] : [];
    return this.select(
      containers.map((container) => this.readLocal(container)),
      containerId,
    );
  }

  private readLocal(container: RmContainer): StoredLogs {
    return readLocal(this.client.context.engine, container);
  }

  private aggregated(containerId?: string): StoredLogs[] {
    const { archive, owner, application } = this.subject;
    const { logs, problems } = archive.read(
      owner,
      owner === application?.user && Boolean(application.logsByNode?.size),
    );
    this.client.warn(...problems);
    return this.select(logs, containerId);
  }

  private select(all: readonly StoredLogs[], containerId: string | undefined): StoredLogs[] {
    const { nodeId = '', attemptId } = this.request;
    return all.filter(
      (logs) =>
        (containerId === undefined || logs.containerId === containerId) &&
        (attemptId === undefined || parseContainerId(logs.containerId).attemptId === attemptId) &&
        nodeFileName(logs.node).includes(nodeFileName(nodeId)),
    );
  }

  /** Returns whether any file matched. */
  private print(all: readonly StoredLogs[]): boolean {
    const matching = all.map((logs) => ({ ...logs, files: logs.files.filter(({ name }) => this.request.wants(name)) }));
    const found = matching.filter(({ files }) => files.length > 0);
    for (const logs of found) this.emit(logs);
    return found.length > 0;
  }

  private printOrComplain(containerId: string, logs: readonly StoredLogs[]): boolean {
    if (this.print(logs)) return true;
    const { pattern, applicationId } = this.request;
    this.client.warn(
      `Can not find any log file matching the pattern: ${pattern} for the container: ${containerId} within the application: ${applicationId}`,
    );
    return false;
  }

  private refuse(...lines: string[]): number {
    this.client.warn(...lines);
    return REFUSED;
  }
}
