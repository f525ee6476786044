Feature: Three tenants on one cluster
  A student lets a batch queue borrow, has preemption bring the loan back in time, and runs a service that is spared.
  Students see these sentences in their reports, so none of them holds an answer.

  @id:round-size @points:5
  Scenario: Work out what one round may take
    Then the answer "roundMB" is the lab's "roundMB"

  @id:reclaim @points:30
  Scenario: batch borrows the whole cluster, and gives way after a warning, within {{deadlineSeconds}} seconds in all
    Given a fresh cluster on the submitted configuration
    When nightly reserves 8 containers of {{slotMB}} MB and 1 core in root.batch as "bulk"
    Then "bulk" holds 8 containers within 60 seconds
    When analyst reserves {{teamSlots}} containers of {{slotMB}} MB and 1 core in root.{{team}} as "query"
    Then "bulk" is not preempted for {{warningSeconds - 2}} seconds
    And "query" holds {{teamSlots}} containers within 20 seconds

  @id:service @points:15
  Scenario: Launch the service
    Given the script launched the service "{{service}}"
    Then that job has:
      | queue | root.services |
      | state | RUNNING       |

  @id:peak @points:10 @needs:service
  Scenario: Grow the service to its peak
    Given the script launched the service "{{service}}"
    Then the script flexed that service
    And that job has:
      | runningContainers | 6              |
      | allocatedMB       | {{3 * slotMB}} |

  @id:ceiling @points:10
  Scenario: services grows to its peak and no further, whoever asks
    Given a fresh cluster on the submitted configuration
    When ops reserves 8 containers of {{workerMB}} MB and 1 core in root.services as "backend"
    Then "backend" holds 6 containers within 60 seconds
    When guest reserves 1 container of {{workerMB}} MB and 1 core in root.services as "extra"
    And 10 seconds pass
    Then "extra" holds 0 containers within 10 seconds

  # The service asks for no more than it may have. A queue that waits just under its maximum keeps that room from the others.
  @id:shield @points:10 @needs:reclaim
  Scenario: services is spared, even for what it has borrowed
    Given a fresh cluster on the submitted configuration
    When ops reserves 6 containers of {{workerMB}} MB and 1 core in root.services as "backend"
    Then "backend" holds 6 containers within 60 seconds
    When nightly reserves 5 containers of {{slotMB}} MB and 1 core in root.batch as "bulk"
    Then "bulk" holds 5 containers within 60 seconds
    When analyst reserves {{teamSlots}} containers of {{slotMB}} MB and 1 core in root.{{team}} as "query"
    Then "backend" is not preempted for {{deadlineSeconds}} seconds

  @id:recovery @points:10 @needs:service
  Scenario: Watch a job recover
    Then the answer "killedMaps" is the lab's "killedMaps"
    And the answer "exitStatus" is the lab's "preemptedStatus"

  @id:report @points:10 @manual
  Scenario: Explain
    Then "report.md" differs from the starter's
