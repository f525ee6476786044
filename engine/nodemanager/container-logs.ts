import type { Environment } from '../conf/configuration.ts';
import type { Container, ContainerLaunch } from '../framework/container-program.ts';

export interface LogFile {
  readonly name: string;
  readonly text: string;
}

/** A container's log folder. The NodeManager's own files are written only when someone reads them. */
export class ContainerLogs {
  readonly containerId: string;
  /** When it was last written to, or 0. */
  modifiedMs = 0;
  private written: Record<string, string> | undefined;

  constructor(
    private readonly container: Container,
    private readonly user: string,
    private readonly launch: Pick<ContainerLaunch, 'command' | 'env'>,
    private readonly inheritedEnv: Environment,
    /** The one that it runs under, and that owns its files. */
    private readonly account: string,
  ) {
    this.containerId = container.id;
  }

  /** What the launch script exports for the program. */
  get env(): Environment {
    return { ...this.inheritedEnv, ...this.launch.env };
  }

  append(file: string, text: string, nowMs: number): void {
    this.written ??= {};
    this.written[file] = this.read(file) + text;
    this.modifiedMs = nowMs;
  }

  read(file: string): string {
    return this.written?.[file] ?? '';
  }

  /** In name order. */
  files(): LogFile[] {
    const { id, host } = this.container;
    const env = { ...this.env, CONTAINER_ID: id, NM_HOST: host, USER: this.user };
    const exports = Object.entries(env).map(([name, value]) => `export ${name}="${value}"\n`);
    const owner = `1 ${this.account}`;
    const files = {
      stderr: '',
      stdout: '',
      ...this.written,
      'directory.info': `ls -l:\n-rw------- ${owner} container_tokens\n-rwx------ ${owner} launch_container.sh\ndrwx--x--- ${owner} tmp\n`,
      'launch_container.sh': `#!/bin/bash\n\n${exports.join('')}echo "Launching container"\nexec /bin/bash -c "${this.launch.command}"\n`,
      'prelaunch.err': '',
      'prelaunch.out':
        'Setting up env variables\nSetting up job resources\nCopying debugging information\nLaunching container\n',
    };
    return Object.entries(files)
      .map(([name, text]) => ({ name, text }))
      .sort((a, b) => (a.name < b.name ? -1 : 1));
  }
}
