Feature: Spark on YARN
  A student runs Spark in both deploy modes, and then sizes its executors for a shared cluster.
  Students see these sentences in their reports, so none of them holds an answer.

  Rule: The driver runs in the client or in the ApplicationMaster

    @id:client-mode @points:10
    Scenario: Run a job in client mode
      Then a Spark job succeeded in client mode

    @id:cluster-mode @points:10
    Scenario: Run a job in cluster mode
      Then a Spark job succeeded in cluster mode

    @id:driver-output @points:10 @needs:cluster-mode
    Scenario: Find what the driver printed
      Given a Spark job succeeded in cluster mode
      Then the script fetched the output of that job's driver

    @id:killed-client @points:5 @needs:client-mode
    Scenario: Find what YARN says of a job whose client was killed
      Then the answer "killedStatus" is the lab's "killedStatus"

  Rule: A container is a heap and its overhead, rounded up

    @id:container-size @points:5
    Scenario: Find what an executor really takes
      Then the answer "starterContainerMB" is the lab's "starterContainerMB"

    @id:too-large @points:10
    Scenario: Ask for a heap as large as the maximum allocation
      Then Spark refused the script an executor with a heap of {{maximumMB}} MB

    @id:largest-heap @points:5
    Scenario: Find the largest heap that Spark accepts
      Then the answer "largestHeapMB" is the lab's "largestHeapMB"

  Rule: The defaults serve every job

    @id:budget @points:20
    Scenario: A large job gets its executors, and stays within the budget
      Given a fresh cluster on the submitted configuration
      When root submits "nightly" by running "spark-submit $SPARK_HOME/examples/src/main/python/status_api_demo.py"
      Then "nightly" reaches YARN
      And "nightly" succeeds within 10 minutes
      And each executor of "nightly" has 2 cores and a heap of at least {{heapMB}} MB
      And "nightly" had {{executors}} executors at its peak
      And "nightly" held at most {{budgetMB}} MB at its peak

    @id:small-job @points:15 @needs:budget
    Scenario: A small job takes only what it needs
      Given a fresh cluster on the submitted configuration
      When root submits "quick" by running "spark-submit $SPARK_HOME/examples/src/main/python/pi.py 2"
      Then "quick" succeeds within 10 minutes
      And "quick" had 1 executor at its peak

  Rule: A person reads the explanation

    @id:report @points:10 @manual
    Scenario: Explain what you saw
      Then "report.md" differs from the starter's
