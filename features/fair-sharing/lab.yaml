title: Fair sharing

# Give a course's copy a salt of its own before anyone starts. Changing it later changes everyone's figures.
salt: fair-sharing-practice

editable:
  fair-scheduler.xml: all
  yarn-site.xml: [yarn.scheduler.fair.*]

parameters:
  prod: [etl, billing, search, ingest]
  weight: [2, 3, 4]
  # The cluster is weight + 2 parts. It divides into whole containers among three queues, and also between two.
  containerMB: [768, 896, 1024]
  partMB: (weight + 1) * containerMB
  clusterMB: (weight + 2) * partMB
  containers: (weight + 2) * (weight + 1)
  busyShareMB: weight * (weight + 2) * containerMB
  # It holds an ApplicationMaster of 512 MB and a map of 256 MB, and half of it holds no ApplicationMaster.
  capMB: { from: 780, to: 1000, step: 20 }
  masterLimitMB: capMB / 2
  studentJobs: { from: 2, to: 6 }

rubric:
  report:
    - { points: 4, for: "Says that only the instantaneous share leaves out idle queues, and that the scheduler acts on it" }
    - { points: 3, for: "Says that fair counts memory alone, and that drf evens out each job's largest share" }
    - { points: 3, for: Says that a killed container's work is lost and done again }
