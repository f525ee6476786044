title: Three tenants on one cluster

# Give a course's copy a salt of its own before anyone starts. Changing it later changes everyone's figures.
salt: multi-tenant-practice

# The guarantees are the tenants' contract, so they stay as they are.
editable:
  capacity-scheduler.xml:
    - yarn.scheduler.capacity.*user-limit*
    - yarn.scheduler.capacity.*maximum-capacity
    - yarn.scheduler.capacity.*preemption*
    - yarn.resourcemanager.*monitor.*
  yarn-site.xml:
    - yarn.scheduler.capacity.*user-limit*
    - yarn.scheduler.capacity.*maximum-capacity
    - yarn.scheduler.capacity.*preemption*
    - yarn.resourcemanager.*monitor.*

parameters:
  team: [analytics, finance, research, search]
  service: [cache, catalog, sessions, tiles]

  # The node is eight slots. A tenth of it is less than one, so the default round can never take a container.
  slotMB: [640, 800, 960, 1120, 1280]
  nodeMB: 8 * slotMB
  roundMB: nodeMB / 10

  # services is guaranteed two slots, and its service needs three at the peak: six containers of half a slot.
  teamSlots: [3, 4]
  batchSlots: 6 - teamSlots
  workerMB: slotMB / 2

  # Longer than Hadoop's 15 seconds. The deadline leaves no time for a second warning after the first kill.
  warningSeconds: [21, 24, 27]
  deadlineSeconds: warningSeconds + 18

  # Beside the service, batch has five slots, and keeps its guarantee.
  killedMaps: 5 - batchSlots
  preemptedStatus: 0 - 102

rubric:
  report:
    - { points: 4, for: "Follows one round from the ideal shares to the kill, with the student's own figures" }
    - { points: 3, for: "Says that a preempted map is killed and not failed, runs again from its start, and why the ApplicationMaster is spared" }
    - { points: 3, for: "Says that the shield is paid for by the team's guarantee, and how the maximum bounds that" }
