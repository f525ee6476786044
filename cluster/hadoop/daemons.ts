import type { ChildProcess } from 'node:child_process';
import { createInterface } from 'node:readline';
import { setTimeout as delay } from 'node:timers/promises';
import type { NodeSpec } from '../../engine/nodemanager/node-manager.ts';
import { DEFAULT_USER } from '../layout.ts';
import { ClusterUnavailable } from '../port.ts';
import type { ScreenedConf } from './conf/screened-conf.ts';
import type { Findings } from './findings.ts';
import { type Java, loopbackAgent } from './machine/java.ts';
import { isListening } from './machine/ports.ts';
import type { Site } from './machine/site.ts';
import type { Web } from './web.ts';

interface Daemon {
  readonly program: string;
  readonly mainClass: string;
  /** Each node runs one. */
  readonly isOnNodes?: true;
  /** The keys of its web address and of the port that it opens last. */
  readonly addresses: readonly [web: string, rpc: string];
}

export type DaemonName =
  'namenode' | 'datanode' | 'resourcemanager' | 'nodemanager' | 'historyserver' | 'timelineserver';

export const DAEMONS: Readonly<Record<DaemonName, Daemon>> = {
  namenode: {
    program: 'hdfs',
    mainClass: 'hdfs.server.namenode.NameNode',
    addresses: ['dfs.namenode.http-address', 'fs.defaultFS'],
  },
  datanode: {
    program: 'hdfs',
    mainClass: 'hdfs.server.datanode.DataNode',
    isOnNodes: true,
    addresses: ['dfs.datanode.http.address', 'dfs.datanode.ipc.address'],
  },
  resourcemanager: {
    program: 'yarn',
    mainClass: 'yarn.server.resourcemanager.ResourceManager',
    addresses: ['yarn.resourcemanager.webapp.address', 'yarn.resourcemanager.address'],
  },
  nodemanager: {
    program: 'yarn',
    mainClass: 'yarn.server.nodemanager.NodeManager',
    isOnNodes: true,
    addresses: ['yarn.nodemanager.webapp.address', 'yarn.nodemanager.localizer.address'],
  },
  historyserver: {
    program: 'mapred',
    mainClass: 'mapreduce.v2.hs.JobHistoryServer',
    addresses: ['mapreduce.jobhistory.webapp.address', 'mapreduce.jobhistory.address'],
  },
  timelineserver: {
    program: 'yarn',
    mainClass: 'yarn.server.applicationhistoryservice.ApplicationHistoryServer',
    addresses: ['yarn.timeline-service.webapp.address', 'yarn.timeline-service.address'],
  },
};

const START_WITHIN_MS = 300_000;
const STOP_WITHIN_MS = 20_000;
const POLL_MS = 200;
const KEPT_LOG_CHARACTERS = 100_000;
/** From this age on, a ResourceManager caps allocations at its largest node. The engine's has passed it at boot. */
const SETTLED_AGE_MS = 10_500;

/** One process that the cluster may run. */
interface Instance {
  readonly name: DaemonName;
  /** Of a daemon that each node runs. */
  readonly node?: NodeSpec;
}

interface Run {
  readonly jvm: ChildProcess;
  /** The conf that it started on. */
  readonly conf: ScreenedConf;
  /** Resolves to the end of its log. */
  readonly ended: Promise<string>;
}

interface DaemonsOptions {
  readonly site: Site;
  readonly java: Java;
  readonly web: Web;
  readonly findings: Findings;
  /** As it is on disk now. */
  currentConf(): ScreenedConf;
  /** The last chance to ask a ResourceManager what it knows. */
  beforeStop(): Promise<unknown>;
}

/** The daemons of a single-machine cluster. Where a method takes a host and gets none, it acts on every node. */
export class Daemons {
  private readonly runs = new Map<Instance, Run>();
  private readonly instances: readonly Instance[];

  constructor(private readonly options: DaemonsOptions) {
    this.instances = (Object.keys(DAEMONS) as DaemonName[]).flatMap((name) =>
      DAEMONS[name].isOnNodes ? options.site.hosts.nodes.map((node) => ({ name, node })) : { name },
    );
  }

  /** Each waits for the one that it connects to, because Hadoop's pauses between retries are long. */
  async boot(): Promise<void> {
    const agent = this.options.java.buildAgent();
    const hdfs = async (): Promise<void> => {
      await this.spawn({ name: 'namenode' }, ['-format', '-nonInteractive']).ended;
      await this.start('namenode');
      if (this.runOf('namenode'))
        await Promise.all([agent.then(() => this.start('datanode')), this.start('historyserver')]);
    };
    const yarn = async (): Promise<void> => {
      await Promise.all([this.start('resourcemanager'), agent]);
      await this.start('nodemanager');
    };
    await Promise.all([hdfs(), yarn()]);
    const info = await this.ask<{ clusterInfo: { startedOn: number } }>('resourcemanager', '/ws/v1/cluster/info');
    if (info) await delay(Math.max(0, info.clusterInfo.startedOn + SETTLED_AGE_MS - Date.now()));
  }

  pidOf(name: DaemonName, host?: string): number | undefined {
    return this.runOf(name, host)?.jvm.pid;
  }

  /** GETs JSON from a daemon. Undefined if it is down. */
  async ask<Body>(name: DaemonName, path: string): Promise<Body | undefined> {
    const port = this.runOf(name)?.conf.portOf(DAEMONS[name].addresses[0]);
    return port === undefined ? undefined : this.options.web.json<Body>(port, path);
  }

  /** Resolves when the daemon serves or has died. */
  async start(name: DaemonName, host?: string): Promise<void> {
    const stopped = this.named(name, host).filter((instance) => !this.runs.has(instance));
    await Promise.all(stopped.map((instance) => this.startOne(instance)));
  }

  async stop(name: DaemonName, host?: string, how: 'stop' | 'crash' = 'stop'): Promise<void> {
    const runs = this.named(name, host).flatMap((instance) => this.runs.get(instance) ?? []);
    if (runs.length > 0) await this.options.beforeStop();
    const kill = (signal: NodeJS.Signals): void => {
      for (const { jvm } of runs) jvm.kill(signal);
    };
    kill(how === 'stop' ? 'SIGTERM' : 'SIGKILL');
    const impatience = setTimeout(kill, STOP_WITHIN_MS, 'SIGKILL');
    await Promise.all(runs.map(({ ended }) => ended));
    clearTimeout(impatience);
  }

  private named(name: DaemonName, host?: string): Instance[] {
    return this.instances.filter((each) => each.name === name && (host === undefined || each.node?.host === host));
  }

  private runOf(name: DaemonName, host?: string): Run | undefined {
    return this.named(name, host).flatMap((instance) => this.runs.get(instance) ?? [])[0];
  }

  private async startOne(instance: Instance): Promise<void> {
    const { findings } = this.options;
    const { name } = instance;
    const run = this.spawn(instance, []);
    const className = DAEMONS[name].mainClass.replace(/.*\./, '');
    const deadlineMs = Date.now() + START_WITHIN_MS;
    while (this.runs.get(instance) === run) {
      if (await this.serves(instance, run)) return findings.noteStart(className);
      if (Date.now() > deadlineMs) throw new Error(`the ${className} did not start in ${START_WITHIN_MS / 1000} s`);
      await delay(POLL_MS);
    }
    const log = await run.ended;
    // An exit status is Hadoop's refusal. A signal, such as the kernel's when memory runs out, is no verdict on a conf.
    if (run.jvm.signalCode) throw new Error(`the ${className} was ended by ${run.jvm.signalCode} while it started`);
    const [missing] =
      /(Could not find or load main class|NoClassDefFoundError|UnsupportedClassVersionError).*/.exec(log) ?? [];
    if (missing) throw new ClusterUnavailable(`the ${className} cannot run from this Hadoop and Java: ${missing}`);
    findings.noteStart(className, log);
  }

  private spawn(instance: Instance, args: readonly string[]): Run {
    const { site, java, findings, currentConf } = this.options;
    const { name, node } = instance;
    const conf = currentConf();
    const own = Object.entries(node ? site.hosts.settingsOf(node, (key) => conf.portOf(key)) : {});
    const jvm = java.launch({
      mainClass: DAEMONS[name].mainClass,
      args: [...own.map(([key, value]) => `-D${key}=${value}`), ...args],
      user: DEFAULT_USER,
      confDir: site.confDir,
      cwd: `${site.folder}/tmp`,
      logLevel: 'WARN',
      ...(node && { options: loopbackAgent(site), env: { NM_HOST: node.host } }),
    });
    let log = '';
    for (const stream of [jvm.stdout, jvm.stderr]) {
      createInterface(stream).on('line', (line) => {
        if (name === 'resourcemanager') findings.noteAuditLine(line);
        if (node) findings.noteNodeAuditLine(node.host, line);
        log = `${log.length > KEPT_LOG_CHARACTERS ? log.slice(-KEPT_LOG_CHARACTERS / 2) : log}${line}\n`;
      });
    }
    jvm.on('error', (error) => {
      log += error.message;
    });
    const ended = new Promise<string>((resolve) =>
      jvm.on('close', () => {
        this.runs.delete(instance);
        resolve(site.asScriptsSee(log));
      }),
    );
    const run = { jvm, conf, ended };
    this.runs.set(instance, run);
    return run;
  }

  private async serves({ name, node }: Instance, { conf }: Run): Promise<boolean> {
    const host = node?.host ?? 'localhost';
    for (const port of DAEMONS[name].addresses.map((key) => conf.portOf(key))) {
      if (port !== 0 && !(await isListening(port, this.options.site.hosts.addressOf(host)))) return false;
    }
    if (name === 'resourcemanager') return (await this.ask(name, '/ws/v1/cluster/info')) !== undefined;
    if (name === 'nodemanager' && this.runOf('resourcemanager')) {
      const path = '/ws/v1/cluster/nodes?states=RUNNING,UNHEALTHY';
      return JSON.stringify((await this.ask('resourcemanager', path)) ?? '').includes(`"id":"${host}:`);
    }
    if (name === 'datanode' && this.runOf('namenode')) {
      const state = await this.ask('namenode', '/jmx?qry=Hadoop:service=NameNode,name=FSNamesystemState');
      const [, live] = /"NumLiveDataNodes":(\d+)/.exec(JSON.stringify(state ?? '')) ?? [];
      return Number(live) >= this.named(name).filter((each) => this.runs.has(each)).length;
    }
    return true;
  }
}
