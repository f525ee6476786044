const START_MS = 1_700_000_000_000;

/** A queue on a cluster of 1024 MB, whose parents all have the whole of it. */
export function aQueue(path, capacityPercent, children = [], fields = {}) {
  return {
    name: path.split('.').at(-1),
    path,
    state: 'RUNNING',
    capacityPercent,
    guaranteedMb: Math.floor((1024 * capacityPercent) / 100),
    maximumMb: 1024,
    children,
    ...fields,
  };
}

/**
 * Each job is submitted `at` a second, and lists its containers as [role, MB, from, to, node], in seconds after that.
 * The timeline ends two seconds after the last event.
 */
export function aTimeline(jobs, nodes = [{ name: 'localhost:45454', memoryMb: 1024 }]) {
  const applications = jobs.map((job, index) => ({
    id: `application_${START_MS}_${String(index + 1).padStart(4, '0')}`,
    name: job.name ?? 'Sleep job',
    queue: job.queue ?? 'root.default',
    state: job.state ?? 'FINISHED',
    finalStatus: job.finalStatus ?? 'SUCCEEDED',
    submittedMs: START_MS + (job.at ?? 0) * 1000,
  }));
  const containers = applications.flatMap(({ id, submittedMs }, index) =>
    (jobs[index].containers ?? []).map(([role, memoryMb, from, to, node = nodes[0].name], sequence) => ({
      containerId: `${id.replace('application', 'container')}_01_${String(sequence + 1).padStart(6, '0')}`,
      applicationId: id,
      node,
      role,
      memoryMb,
      startMs: submittedMs + from * 1000,
      ...(to === undefined ? {} : { endMs: submittedMs + to * 1000 }),
    })),
  );
  const lastMs = [
    ...applications.map((each) => each.submittedMs),
    ...containers.map((each) => each.endMs ?? each.startMs),
  ].reduce((latest, each) => Math.max(latest, each), START_MS);
  return { startMs: START_MS, endMs: lastMs + 2000, nodes, applications, containers };
}

export function times(length, make) {
  return Array.from({ length }, (_, index) => make(index));
}
