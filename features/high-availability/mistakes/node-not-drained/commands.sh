#!/usr/bin/env bash
# Write each command under its task. The cluster has one ResourceManager, and no ZooKeeper, when this script begins.

TESTS=$HADOOP_HOME/share/hadoop/mapreduce/hadoop-mapreduce-client-jobclient-3.5.0-tests.jar

# start_rm ID
start_rm() {
  HADOOP_IDENT_STRING=$1 yarn --daemon start resourcemanager -Dyarn.resourcemanager.ha.id="$1"
}

# Starts a job in the background, and returns when it has containers on both nodes.
start_job() {
  hadoop jar "$TESTS" sleep -Dmapreduce.map.memory.mb=512 -m 2 -r 1 -mt 40000 -rt 1000 &
  for _ in $(seq 60); do
    sleep 3
    kill -0 $! || return
    [ "$(curl -sL http://localhost:8088/ws/v1/cluster/metrics | jq .clusterMetrics.containersAllocated)" = 3 ] && return
  done
}

# 1. Start a pair
stop-yarn.sh
zkServer.sh start
start_rm {{first}}
start_rm {{second}}
yarn --daemon start nodemanager
yarn rmadmin -getAllServiceState
curl -si http://localhost:{{secondPorts + 88}}/ws/v1/cluster/metrics

# 3. Kill the active one
start_job
kill -9 "$(cat /tmp/hadoop-{{first}}-resourcemanager.pid)"
yarn application -list
start_rm {{first}}

wait

# 4. Retire a node
echo {{retired}} >conf/excludes
yarn rmadmin -refreshNodes
yarn node -list -all
wait
sleep 10
