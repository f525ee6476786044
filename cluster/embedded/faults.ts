import type { Engine } from '../../engine/engine.ts';
import { type Fault, UNHEALTHY_REPORT } from '../port.ts';

/** A fault whose target is already in that state changes nothing. */
export function inject(engine: Engine, fault: Fault): void {
  switch (fault.kind) {
    case 'node':
      injectOnNode(engine, fault);
      return;
    case 'resourcemanager':
      if (fault.action !== 'start') engine.stopResourceManager();
      else if (engine.resourceManager === undefined) engine.startResourceManager();
      return;
    case 'container':
      for (const nodeManager of engine.nodeManagers.values()) nodeManager.killFromOutside(fault.id);
  }
}

function injectOnNode(engine: Engine, { host, action }: Fault & { kind: 'node' }): void {
  const running = engine.nodeManagers.get(host);
  if (action === 'crash' || action === 'stop') engine.stopNodeManager(host, action);
  else if (action !== 'start') running?.setHealthReport(action === 'unhealthy' ? UNHEALTHY_REPORT : '');
  else if (running === undefined)
    for (const node of engine.nodes) if (node.host === host) engine.startNodeManager(node);
}
