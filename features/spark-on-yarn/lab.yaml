title: Spark on YARN

# Give a course's copy a salt of its own before anyone starts. Changing it later changes everyone's figures.
salt: spark-on-yarn-practice

# The overhead is not among these, so a container cannot be made to fit by starving its JVM.
editable:
  spark-defaults.conf:
    - spark.master
    - spark.submit.deployMode
    - spark.driver.memory
    - spark.yarn.am.memory
    - spark.executor.memory
    - spark.executor.cores
    - spark.executor.instances
    - spark.dynamicAllocation.*

parameters:
  minimumMB: [256, 512]
  # Below 4224 MB, the overhead of the largest executor is the least that Spark adds, 384 MB.
  maximumMB: [2560, 3072, 3584]
  largestHeapMB: maximumMB - 384

  # No heap of whole hundreds makes a multiple of the minimum with its overhead, so rounding always shows.
  starterHeapMB: { from: 1700, to: 2100, step: 100 }
  starterContainerMB: roundUp(starterHeapMB + 384, minimumMB)

  # The budget holds the executors and a default ApplicationMaster of client mode. The node has room for more.
  heapMB: { from: 650, to: 1100, step: 50 }
  executors: [2, 3]
  budgetMB: roundUp(896, minimumMB) + executors * roundUp(heapMB + 384, minimumMB)
  nodeMB: budgetMB + 2048

  partitions: [2, 3, 4]
  killedStatus: [SUCCEEDED]

rubric:
  report:
    - { points: 4, for: "Says where the driver runs in each mode, and why YARN's status misleads in client mode" }
    - { points: 3, for: Accounts for every MB of the budget }
    - { points: 3, for: Says that a lost executor's running tasks and shuffle output are made again }
