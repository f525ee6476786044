#!/usr/bin/env bash
# A sample submission for yarn-basics. Its mistakes are deliberate.

EXAMPLES=$HADOOP_HOME/share/hadoop/mapreduce/hadoop-mapreduce-examples-3.5.0.jar

# 1. Measure the cluster
curl -s http://localhost:8088/ws/v1/cluster/metrics | jq .

# 2. Ask for too much
hadoop jar "$EXAMPLES" pi 2 10
hadoop jar "$EXAMPLES" pi -Dmapreduce.map.memory.mb=2048 2 10
yarn application -status application_1712000000000_0002

# 3. Divide the cluster
yarn rmadmin -refreshQueues

# 4. Use the queues
hadoop jar "$EXAMPLES" pi -Dmapreduce.job.queuename=etl 2 10
hadoop jar "$EXAMPLES" pi -Dmapreduce.job.queuename=finance 2 10

# 5. Check the scheduler
curl -s http://localhost:8088/ws/v1/cluster/scheduler | jq .

# 6. Fetch the logs
yarn logs -applicationId <app ID>
