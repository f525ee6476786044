Feature: A morning on the sample cluster

  Scenario: The morning's work is done in time
    When the workload "morning.csv" starts
    Then 95% of the jobs in adhoc wait at most 2 minutes
    And no job in etl takes longer than 45 minutes
    And every job succeeds

  @limits
  Scenario Outline: One user cannot fill the cluster from <queue>
    When this workload starts:
      | queue   | containers | memory | duration   |
      | <queue> | 200        | 4 GB   | 10 minutes |
    Then the peak use of <queue> is at most <share> of the cluster

    Examples:
      | queue | share |
      | etl   | 90%   |
      | adhoc | 50%   |
