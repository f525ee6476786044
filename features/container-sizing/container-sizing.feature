Feature: Container sizing
  A student sizes containers on five clusters. Each repair is judged by what a fresh cluster then does.
  Students see these sentences in their reports, so none of them holds an answer.

  @cluster:rounding
  Rule: A request is rounded up to a multiple of the minimum allocation

    @id:rounding-size @points:5
    Scenario: rounding: Find what a map really gets
      Then the answer "roundingGrantedMB" is the lab's "roundingGrantedMB"

    @id:rounding @points:10
    Scenario: rounding: Three maps run at once
      Given a fresh cluster on the submitted configuration
      When root submits "scan" with:
        | maps                    | 3                 |
        | map time                | 20 seconds        |
        | mapreduce.map.memory.mb | {{roundingMapMB}} |
      Then "scan" runs 3 maps at once within 5 minutes
      And each ApplicationMaster of "scan" has at least 384 MB
      And each map of "scan" has at least {{roundingMapMB}} MB

  @cluster:heap
  Rule: The buffer must fit in the heap, and the heap in the container

    @id:heap-derived @points:5
    Scenario: heap: Find the heap that Hadoop would choose
      Then the answer "heapDerivedMB" is the lab's "heapDerivedMB"

    @id:heap @points:15
    Scenario: heap: The sort job runs with a heap that fits
      Given a fresh cluster on the submitted configuration
      When root submits "sort" with:
        | reduces                   | 1                |
        | mapreduce.task.io.sort.mb | {{heapBufferMB}} |
        | mapreduce.map.maxattempts | 2                |
      Then "sort" succeeds within 10 minutes
      And each ApplicationMaster of "sort" has at least 384 MB
      And each map of "sort" has a heap of at most 85% of its size

  @cluster:physical
  Rule: The NodeManager kills a process that outgrows its container

    @id:physical-limit @points:5
    Scenario: physical: Find the limit that the maps broke
      Then the answer "physicalLimitMB" is the lab's "physicalLimitMB"

    @id:physical @points:15
    Scenario: physical: The join job runs two maps at once, and neither is killed
      Given a fresh cluster on the submitted configuration
      When root submits "join" with:
        | maps                      | 2                    |
        | map time                  | 20 seconds           |
        | reduces                   | 1                    |
        | mapreduce.task.io.sort.mb | {{physicalBufferMB}} |
        | mapreduce.map.maxattempts | 2                    |
      Then "join" runs 2 maps at once within 5 minutes
      And "join" succeeds within 10 minutes
      And each ApplicationMaster of "join" has at least 384 MB

  @cluster:virtual
  Rule: The NodeManager also limits address space

    @id:virtual-limit @points:5
    Scenario: virtual: Find the limit that the ApplicationMaster broke
      Then the answer "virtualLimitMB" is the lab's "virtualLimitMB"

    @id:virtual @points:15
    Scenario: virtual: The export job runs, and the runaway job is still killed
      Given a fresh cluster on the submitted configuration
      When root submits "export" with:
        | map time | 10 seconds |
      Then "export" succeeds within 10 minutes
      When root submits "runaway" with:
        | map time                  | 20 seconds |
        | mapreduce.map.memory.mb   | 512        |
        | mapreduce.map.java.opts   | -Xmx12g    |
        | mapreduce.map.maxattempts | 2          |
      Then "runaway" loses a container for using too much virtual memory within 10 minutes

  @cluster:small-node
  Rule: A workload fits only if every container is counted

    @id:small-node @points:15
    Scenario: small-node: Two jobs run all their maps at once
      Given a fresh cluster on the submitted configuration
      When root submits "clicks" with:
        | maps     | 2         |
        | map time | 2 minutes |
      And root submits "orders" with:
        | maps     | 2         |
        | map time | 2 minutes |
      Then "clicks" and "orders" run 4 maps at once within 3 minutes
      And each ApplicationMaster of "clicks" and "orders" has at least 384 MB
      And each map of "clicks" and "orders" has at least {{smallMapMB}} MB

  Rule: The student can explain the sizes

    @id:report @points:10 @manual
    Scenario: Explain what you found
      Then "report.md" differs from the starter's
