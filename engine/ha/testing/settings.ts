export const RM = 'yarn.resourcemanager';

export const store = (kind: string) => ({
  [`${RM}.recovery.enabled`]: 'true',
  [`${RM}.store.class`]: `org.apache.hadoop.yarn.server.resourcemanager.recovery.${kind}RMStateStore`,
});

/** Two ResourceManagers on this machine that hold an election and save nothing. */
export const PAIR = {
  [`${RM}.ha.enabled`]: 'true',
  [`${RM}.ha.rm-ids`]: 'rm1,rm2',
  [`${RM}.cluster-id`]: 'lab',
  [`${RM}.zk-address`]: 'localhost:2181',
  [`${RM}.hostname.rm1`]: 'localhost',
  [`${RM}.hostname.rm2`]: 'localhost',
  [`${RM}.webapp.address.rm1`]: 'localhost:8088',
  [`${RM}.webapp.address.rm2`]: 'localhost:9088',
  [`${RM}.scheduler.address.rm2`]: 'localhost:9030',
  [`${RM}.resource-tracker.address.rm2`]: 'localhost:9031',
  [`${RM}.address.rm2`]: 'localhost:9032',
  [`${RM}.admin.address.rm2`]: 'localhost:9033',
};

export function without(settings: Record<string, string>, ...names: string[]) {
  return Object.fromEntries(Object.entries(settings).filter(([key]) => !names.includes(key.slice(RM.length + 1))));
}
