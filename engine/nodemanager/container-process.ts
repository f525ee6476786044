import type { Cancel } from '../clock.ts';
import type { Environment } from '../conf/configuration.ts';
import { HadoopException, NotModelled } from '../errors.ts';
import type { Container, ContainerContext, ContainerLaunch, ContainerStatus } from '../framework/container-program.ts';
import type { Machine } from '../machine.ts';
import { type Routine, spawn } from '../process.ts';
import { ContainerLogs } from './container-logs.ts';
import { failedDiagnostics, killedDiagnostics } from './exit-diagnostics.ts';
import { findViolation } from './memory-monitor.ts';
import type { NodeSettings } from './node-settings.ts';

/** Copying the job's files to the node and writing the launch script. */
const LOCALIZATION_MS = 200;

/** A container that runs on a node: its program, its logs, and the watch on its memory. */
export class ContainerProcess {
  readonly logs: ContainerLogs;
  private readonly env: Environment;
  private readonly cancel: Cancel;
  private cancelMemoryKill: Cancel | undefined;

  constructor(
    private readonly machine: Machine,
    private readonly settings: NodeSettings,
    readonly container: Container,
    private readonly user: string,
    private readonly launch: ContainerLaunch,
    private readonly onExit: (status: ContainerStatus) => void,
  ) {
    this.env = { ...settings.inheritedEnv, ...launch.env };
    this.logs = new ContainerLogs(container, user, launch.command, this.env);
    this.cancel = spawn(
      machine.clock,
      this.run(),
      (exitCode) => {
        const { nowMs } = machine.clock;
        this.exit(
          exitCode,
          exitCode === 0 ? '' : failedDiagnostics(container.id, exitCode, this.logs.read('stderr'), nowMs),
        );
      },
      LOCALIZATION_MS,
    );
  }

  kill(exitStatus: number, reason: string): void {
    this.cancel();
    this.exit(exitStatus, killedDiagnostics(reason, this.machine.clock.nowMs));
  }

  private exit(exitStatus: number, diagnostics: string): void {
    this.cancelMemoryKill?.();
    this.onExit({ containerId: this.container.id, exitStatus, diagnostics });
  }

  private *run(): Routine<number> {
    const { machine, container, user, launch } = this;
    const context: ContainerContext = {
      container,
      user,
      clock: machine.clock,
      trace: machine.trace,
      env: this.env,
      // Bound, since tsx gives every named closure its name at run time, which is slow for something made so often.
      fileSystem: machine.hdfs.client.bind(machine.hdfs, user),
      log: this.log.bind(this),
      useMemory: this.watchMemory.bind(this),
    };
    try {
      return yield* launch.run(context);
    } catch (error) {
      if (error instanceof NotModelled) {
        machine.trace.record({
          kind: 'not-modelled',
          what: error.message,
          applicationId: container.applicationId,
          settings: [],
        });
        context.log('stderr', `yarnlab does not model ${error.message}\n`);
      } else if (error instanceof HadoopException) context.log('stderr', `Exception in thread "main" ${error}\n`);
      else throw error;
      return 1;
    }
  }

  private log(file: string, text: string): void {
    this.logs.append(file, text, this.machine.clock.nowMs);
  }

  /** The monitor looks at fixed intervals, so the time of a kill is known as soon as the footprint is. */
  private watchMemory(physicalMb: number, virtualMb: number): void {
    const { monitor } = this.settings;
    if (!monitor.checksPhysical && !monitor.checksVirtual) return;
    const { clock, trace } = this.machine;
    const { id, applicationId, resource } = this.container;
    const pid = 20_000 + (Math.trunc(clock.nowMs / 100) % 10_000);
    const violation = findViolation(
      monitor,
      { id, pid, memoryMb: resource.memoryMb, command: this.launch.command },
      { physicalMb, virtualMb },
    );
    this.cancelMemoryKill?.();
    if (!violation) return;
    const delayMs = violation.looks * monitor.intervalMs - (clock.nowMs % monitor.intervalMs);
    this.cancelMemoryKill = clock.after(delayMs, () => {
      const { figures, exitStatus, message } = violation;
      const settings = monitor.settings[figures.limit];
      trace.record({ kind: 'over-memory', applicationId, containerId: id, ...figures, settings });
      this.kill(exitStatus, message);
    });
  }
}
