Feature: Queues for a data warehouse

  @id:queues @points:40
  Scenario: Replace default with the warehouse's queues
    Then the queues are:
      | queue                | shareOfParent |
      | root.warehouse       | 20%           |
      | root.datalake        | 20%           |
      | root.olap            | 60%           |
      | root.olap.facts      | 70%           |
      | root.olap.dimensions | 30%           |

  @id:shares @points:20 @needs:queues
  Scenario: Work out each leaf's share of the cluster
    Then the answer "warehouse" is the "absoluteCapacity" of the queue root.warehouse
    And the answer "datalake" is the "absoluteCapacity" of the queue root.datalake
    And the answer "facts" is the "absoluteCapacity" of the queue root.olap.facts
    And the answer "dimensions" is the "absoluteCapacity" of the queue root.olap.dimensions

  @id:parent-refuses @points:20 @needs:queues
  Scenario: Show that a parent queue takes no job
    Then the script sent a job to root.olap
    And that job was refused
    And the diagnostics of that job contain "non-leaf queue"

  @id:facts-job @points:20 @needs:queues
  Scenario: Run a job in facts
    Then a job succeeded in root.olap.facts
