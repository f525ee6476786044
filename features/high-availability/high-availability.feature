Feature: High availability
  A student turns one ResourceManager into a pair, kills the active one under a running job, and retires a node.
  Students see these sentences in their reports, so none of them holds an answer.

  Rule: The script leaves a pair that has lived through a failure

    @id:pair @points:15
    Scenario: Start a pair
      Then the ResourceManager {{first}} is running
      And the ResourceManager {{second}} is running
      And 1 ResourceManager is active
      And the reply to "http://localhost:{{secondPorts + 88}}/ws/v1/cluster/info" has:
        | clusterInfo.state | STARTED |

    @id:redirect @points:5
    Scenario: Ask the standby
      Given high availability is on
      Then the answer "standbyStatus" is the lab's "standbyStatus"

    @id:fencing @points:10
    Scenario: Keep the state in a store that fences
      Then the reply to "/ws/v1/cluster/info" has:
        | clusterInfo.rmStateStoreName | containing ZK |

    @id:drill @points:15
    Scenario: Kill the active one under a running job
      Given high availability is on
      Then a job of the script outlived a ResourceManager
      And that job has ended as SUCCEEDED
      And that job has had 1 attempt

    @id:retired @points:10
    Scenario: Retire a node
      Then the node {{retired}} has:
        | state | DECOMMISSIONED |
      And the cluster has:
        | activeNodes | 1 |
      And the script ran "yarn rmadmin -refreshNodes -g"

    @id:draining @points:5 @needs:retired
    Scenario: Watch the node drain
      Then the answer "nodeState" is the lab's "nodeState"

  Rule: The configuration survives failures that nobody attends to

    @id:failover @points:15
    Scenario: The standby takes over by itself, and no work is lost
      Given "excludes" holds:
        """
        """
      Then at least 1 ResourceManager is standby
      When root submits "payroll" with:
        | map time | 15 seconds |
        | reduces  | 1          |
      Then "payroll" runs 1 map at once within 3 minutes
      When the active ResourceManager crashes
      Then 1 ResourceManager is active within 2 minutes
      And "payroll" succeeds within 5 minutes
      And "payroll" has had 1 attempt

    @id:node-loss @points:15
    Scenario: A job loses the node of its ApplicationMaster, and keeps its finished maps
      Given "excludes" holds:
        """
        """
      When root submits "index" with:
        | maps                    | 5   |
        | mapreduce.map.memory.mb | 512 |
      Then "index" has, within 3 minutes:
        | progress | at least 58 |
      When the node of the ApplicationMaster of "index" crashes
      Then the cluster has, within {{noticeSeconds}} seconds:
        | lostNodes | 1 |
      And "index" succeeds within 5 minutes
      And "index" has kept at least 1 finished task of an earlier attempt

  Rule: The student can explain what happened

    @id:report @points:10 @manual
    Scenario: Explain what you found
      Then "report.md" differs from the starter's
