import { ConfFolder } from '../../../conf/conf-folder.ts';
import { propertyXml } from '../../../conf/write-xml.ts';
import { Engine } from '../../../engine.ts';
import { batchApplication } from '../../../workload/batch-application.ts';

export const FAIR = {
  'yarn.resourcemanager.scheduler.class': 'org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FairScheduler',
};
export const PREEMPTING = { 'yarn.scheduler.fair.preemption': 'true' };
const WEEK_MS = 604_800_000;

/** `allocations` is what goes inside `<allocations>`, from line 2. Nodes have 8 GB and 8 cores. */
export function fairCluster(allocations: string | undefined, site = {}, { nodeCount = 1, skipHeartbeats = true } = {}) {
  const properties = Object.entries({ ...FAIR, ...site }).map(([name, value]) =>
    propertyXml({ name, value, isFinal: false }),
  );
  const filesWith = (inside: string | undefined) => {
    const files = new Map([['yarn-site.xml', `<configuration>${properties.join('\n')}</configuration>`]]);
    return inside === undefined ? files : files.set('fair-scheduler.xml', `<allocations>\n${inside}</allocations>`);
  };
  const nodes = Array.from({ length: nodeCount }, (_, index) => ({ host: `node${index + 1}` }));
  const engine = new Engine({ conf: filesWith(allocations), nodes, skipHeartbeats });
  engine.startResourceManager();
  engine.startNodeManagers();
  const rm = engine.resourceManager;
  return {
    engine,
    rm,
    write(inside: string) {
      engine.conf = new ConfFolder(filesWith(inside));
      rm?.scheduler.confWritten?.();
    },
    submit(queue: string, { user = 'ana', tasks = 1, taskMb = 1024, taskMs = WEEK_MS } = {}) {
      const sizes = { masterResource: { memoryMb: 1024, vcores: 1 }, taskResource: { memoryMb: taskMb, vcores: 1 } };
      return rm?.submit(
        batchApplication({ id: rm.newApplicationId(), name: 'job', user, queue, tasks, taskMs, ...sizes }),
      );
    },
  };
}
