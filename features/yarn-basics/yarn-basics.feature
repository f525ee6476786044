Feature: YARN basics
  A student reads a cluster's size, runs into its limits, divides it into queues and fetches a job's logs.
  Students see these sentences in their reports, so none of them holds an answer.

  @id:metrics @points:10
  Scenario: Read the cluster's memory from the REST API
    Given the script asked the ResourceManager for "/ws/v1/cluster/metrics"
    Then the answer "totalMB" is the idle cluster's "totalMB"
    And the answer "availableMB" is the idle cluster's "availableMB"

  @id:oversized-map @points:10
  Scenario: Ask for a map that is larger than the cluster allows
    Then a job was stopped for asking for a map of 2048 MB

  @id:final-state @points:5 @needs:oversized-map
  Scenario: Find that job's final state
    Given a job was stopped for asking for a map of 2048 MB
    Then the answer "finalState" is that job's final state

  @id:queues @points:15
  Scenario: Add the queues etl and adhoc
    Then the scheduler has the queue root.etl
    And that queue is a leaf
    And that queue has a share above 0%
    And the scheduler has the queue root.adhoc
    And that queue is a leaf
    And that queue has a share above 0%

  @id:etl-job @points:15 @needs:queues
  Scenario: Run a job in etl
    Then a job succeeded in root.etl

  @id:unknown-queue @points:10
  Scenario: Send a job to a queue that does not exist
    Then a job was refused for naming an unknown queue other than "default", "etl" or "adhoc"

  @id:scheduler-rest @points:5 @needs:queues
  Scenario: Read etl's capacity from the REST API
    Given the script asked the ResourceManager for "/ws/v1/cluster/scheduler"
    And the scheduler has the queue root.etl
    Then the answer "etlCapacity" is that queue's capacity

  @id:logs @points:10
  Scenario: Fetch a finished application's logs
    Then the script fetched the logs of a finished application

  @id:default-queue @points:10 @hidden
  Scenario: A job that names no queue still starts
    Given a fresh cluster on the submitted configuration
    And the scheduler has the queue etl
    When a job is submitted without a queue
    Then that job starts running within 2 minutes

  @id:report @points:10 @manual
  Scenario: Explain what you saw
    Then "report.md" differs from the starter's
