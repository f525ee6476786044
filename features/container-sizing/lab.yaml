title: Container sizing

# Give a course's copy a salt of its own before anyone starts. Changing it later changes everyone's figures.
salt: container-sizing-practice

# Only the conf files and the answers are graded, so students may try what they like at the prompt.
replay: false

editable: &sizes
  capacity-scheduler.xml: all
  yarn-site.xml: [yarn.scheduler.*-allocation-*]
  mapred-site.xml:
    - yarn.app.mapreduce.am.resource.mb
    - yarn.app.mapreduce.am.command-opts
    - mapreduce.*.memory.mb
    - mapreduce.*.java.opts
    - mapreduce.job.heap.memory-mb.ratio

clusters:
  rounding:
  heap:
  physical:
  virtual:
    # The check may be switched off here, because a job shows whether it still kills.
    editable:
      <<: *sizes
      yarn-site.xml: [yarn.scheduler.*-allocation-*, yarn.nodemanager.vmem-*]
  small-node:

parameters:
  # rounding: a map asks for a little more than the minimum, and gets twice the minimum. The node is four times it.
  roundingMinimumMB: [768, 896, 1024, 1152, 1280, 1408, 1536]
  roundingOverMB: { from: 8, to: 120, step: 8 }
  roundingMapMB: roundingMinimumMB + roundingOverMB
  roundingGrantedMB: roundUp(roundingMapMB, roundingMinimumMB)

  # heap: the sort buffer is larger than the heap, in a container with room to spare.
  heapMapMB: { from: 520, to: 760, step: 10 }
  heapBufferMB: { from: 120, to: 200, step: 10 }
  heapDerivedMB: ceil(0.8 * heapMapMB)

  # physical: a JVM and its sort buffer are well over the container, which is never the size that was asked for.
  physicalMapMB: { from: 150, to: 250, step: 10 }
  physicalBufferMB: { from: 160, to: 200, step: 10 }
  physicalLimitMB: roundUp(physicalMapMB, 64)

  # virtual: a JVM has some 2800 MB of address space, and these limits are at most 1920 MB.
  virtualMasterMB: [512, 640]
  virtualRatio: [2, 2.25, 2.5, 2.75, 3]
  virtualLimitMB: virtualMasterMB * virtualRatio

  # small-node: two ApplicationMasters and four maps fit, with little or nothing to spare.
  smallMapMB: { from: 192, to: 288, step: 32 }
  smallSpareMB: [0, 32, 64, 96]
  smallNodeMB: 2 * 384 + 4 * smallMapMB + smallSpareMB

rubric:
  report:
    - { points: 4, for: "Says that Java enforces the heap and the NodeManager the container, and how each failure looks" }
    - { points: 3, for: "Says that without the polling nothing is killed, and what that risks" }
    - { points: 3, for: Accounts for every MB of the small node }
