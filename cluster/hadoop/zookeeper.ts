import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { setTimeout as delay } from 'node:timers/promises';
import { ZOOKEEPER_PORT } from '../../engine/ha/zookeeper.ts';
import { DEFAULT_USER } from '../layout.ts';
import type { Java } from './machine/java.ts';
import { isListening, LOOPBACK } from './machine/ports.ts';
import type { Site } from './machine/site.ts';

const POLL_MS = 100;

/** A ZooKeeper server on loopback. Few clusters need one, so it starts when it is first asked for. */
export class ZooKeeper {
  private jvm: ChildProcess | undefined;
  private started: Promise<string> | undefined;

  constructor(
    private readonly site: Site,
    private readonly java: Java,
  ) {}

  address(): Promise<string> {
    this.started ??= this.start();
    return this.started;
  }

  /** Undefined unless it runs. */
  get pid(): number | undefined {
    return this.jvm?.pid;
  }

  /** Its data stays. */
  async stop(): Promise<void> {
    await this.started;
    const { jvm } = this;
    [this.jvm, this.started] = [undefined, undefined];
    if (jvm?.kill('SIGKILL')) await once(jvm, 'close');
  }

  private async start(): Promise<string> {
    const { folder, confDir, ports } = this.site;
    const port = ports.actual(ZOOKEEPER_PORT);
    const settings = [`dataDir=${folder}/zookeeper`, `clientPortAddress=${LOOPBACK}`, `clientPort=${port}`];
    await writeFile(`${folder}/zoo.cfg`, [...settings, 'tickTime=2000', 'admin.enableServer=false'].join('\n'));
    const jvm = this.java.launch({
      mainClass: 'org.apache.zookeeper.server.ZooKeeperServerMain',
      args: [`${folder}/zoo.cfg`],
      options: ['-Dzookeeper.preAllocSize=1024'],
      user: DEFAULT_USER,
      confDir,
      cwd: `${folder}/tmp`,
      logLevel: 'WARN',
    });
    this.jvm = jvm;
    for (const stream of [jvm.stdout, jvm.stderr]) stream.resume();
    while (!(await isListening(port))) {
      if (jvm.exitCode !== null || jvm.signalCode !== null) throw new Error('ZooKeeper did not start');
      await delay(POLL_MS);
    }
    return `localhost:${port}`;
  }
}
