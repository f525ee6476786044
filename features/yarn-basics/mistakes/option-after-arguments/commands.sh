#!/usr/bin/env bash
EXAMPLES=$HADOOP_HOME/share/hadoop/mapreduce/hadoop-mapreduce-examples-3.5.0.jar

# 1. Measure the cluster
curl -s http://localhost:8088/ws/v1/cluster/metrics | jq '.clusterMetrics | {totalMB, availableMB}'

# 2. Ask for too much
hadoop jar "$EXAMPLES" pi -Dmapreduce.map.memory.mb=2048 2 10
APP=$(yarn application -list -appStates ALL | grep -o 'application_[0-9_]*' | sort | tail -1)
yarn application -status "$APP"

# 3. Divide the cluster
yarn rmadmin -refreshQueues

# 4. Use the queues
hadoop jar "$EXAMPLES" pi 2 10 -Dmapreduce.job.queuename=etl
hadoop jar "$EXAMPLES" pi -Dmapreduce.job.queuename=marketing 2 10

# 5. Check the scheduler
curl -s http://localhost:8088/ws/v1/cluster/scheduler |
  jq '.scheduler.schedulerInfo.queues.queue[] | {queueName, capacity}'

# 6. Fetch the logs
APP=$(yarn application -list -appStates FINISHED | grep -o 'application_[0-9_]*' | sort | tail -1)
yarn logs -applicationId "$APP" | grep '^Container:' | sort -u
