title: High availability

# Give a course's copy a salt of its own before anyone starts. Changing it later changes everyone's figures.
salt: high-availability-practice

editable:
  excludes: all
  core-site.xml: [hadoop.zk.*]
  yarn-site.xml: [yarn.resourcemanager.*, hadoop.zk.*, yarn.client.failover-*, yarn.*.liveness-monitor.*]
  mapred-site.xml: [yarn.app.mapreduce.am.job.recovery.enable, mapreduce.am.max-attempts]

parameters:
  first: [ada, birch, cedar, delta]
  second: [echo, fern, grove, heron]
  secondPorts: { from: 11000, to: 12900, step: 100 }
  retired: [node1, node2]
  noticeSeconds: { from: 60, to: 120, step: 10 }
  standbyStatus: 307
  nodeState: [DECOMMISSIONING]

rubric:
  report:
    - { points: 4, for: "Names all three sources: the state store, the NodeManagers and the ApplicationMaster" }
    - { points: 3, for: Says that the store refuses the old ResourceManager's writes }
    - { points: 3, for: Weighs work that waits on a dead node against healthy containers that are killed }
