Feature: Fair sharing
  A student writes an allocation file for three kinds of tenant. The queues are read from the scheduler that the
  student's script left running. What they do under load is tried on a fresh cluster.

  @id:queues @points:10
  Scenario: The queues exist
    Then the scheduler has the queue root.{{prod}}
    And the scheduler has the queue root.research.staff
    And the scheduler has the queue root.research.students
    And the scheduler has the queue root.users

  @id:shares @points:10 @needs:queues
  Scenario: The steady shares are as agreed
    Then the queue root.{{prod}} has:
      | steadyFairResources.memory | at least {{weight * partMB - 8}} MB |
    And the queue root.research has:
      | steadyFairResources.memory | at least {{partMB - 8}} MB |
    And the queue root.users has:
      | steadyFairResources.memory | at least {{partMB - 8}} MB |

  @id:busy-share @points:5
  Scenario: Work out an instantaneous share
    Then the answer "busyShareMB" is the lab's "busyShareMB"

  @id:limits @points:10 @needs:queues
  Scenario: The students' queue is limited
    Then the queue root.research.students has:
      | maxResources.memory        | {{capMB}} MB    |
      | steadyFairResources.memory | {{capMB}} MB    |
      | maxApps                    | {{studentJobs}} |

  @id:master-limit @points:5
  Scenario: Work out the limit on ApplicationMasters
    Then the answer "masterLimitMB" is the lab's "masterLimitMB"

  @id:small-job @points:10 @needs:queues
  Scenario: A job runs in the students' queue
    Then a job succeeded in root.research.students
    And the queue root.research.students has:
      | maxResources.memory | at most {{capMB}} MB |
    # The script's job may have run before the queue had its limit.
    Given a fresh cluster on the submitted configuration
    When root submits "homework" to root.research.students
    Then "homework" succeeds within 5 minutes

  @id:policies @points:10 @needs:queues
  Scenario: Each queue divides its share in its own way
    Then the queue root.{{prod}} has:
      | schedulingPolicy | FIFO |
    And the queue root.research has:
      | schedulingPolicy | DRF |

  @id:placement @points:15
  Scenario: Jobs land in the right queues
    Given a fresh cluster on the submitted configuration
    When analyst reserves 1 container of 256 MB and 1 core in {{prod}} as "named"
    And scientist reserves 1 container of 256 MB and 1 core in default as "unnamed"
    And intern reserves 1 container of 256 MB and 1 core in reserch as "mistyped"
    Then "named" is in the queue root.{{prod}}
    And "unnamed" is in the queue root.users.scientist
    And "mistyped" is in the queue root.users.intern

  @id:take-back @points:10
  Scenario: Research borrows the whole cluster, and production takes its share back
    Given a fresh cluster on the submitted configuration
    When analyst reserves {{containers}} containers of {{containerMB}} MB and 1 core in root.research.staff as "simulation"
    Then "simulation" is in the queue root.research.staff
    And "simulation" holds {{containers}} containers within 2 minutes
    When scientist reserves {{containers}} containers of {{containerMB}} MB and 1 core in root.{{prod}} as "nightly"
    Then "nightly" holds at least {{weight * (weight + 1)}} containers within 2 minutes

  @id:protected @points:5 @needs:queues @hidden
  Scenario: Nothing is taken from production
    Then the queue root.{{prod}} has:
      | preemptable | false |

  @id:report @points:10 @manual
  Scenario: Explain
    Then "report.md" differs from the starter's
