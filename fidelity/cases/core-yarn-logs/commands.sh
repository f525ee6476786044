# yarn logs on a running, a finished, a refused and an unknown application, and after a restart.
. ./lib.sh

# steady: standard input without what changes from run to run: times, ports, progress, and the padding that follows from them.
steady() {
  sed -E 's/[0-9]{13}/T/g; s/localhost([:_])[3-6][0-9]{4}/localhost\1PORT/g; s/RPC Port : [0-9]+/RPC Port : PORT/' |
    sed -E 's/[A-Z][a-z]{2} [A-Z][a-z]{2} [0-9]{2} [0-9:]{8} \+0000 [0-9]{4}/DATE/g; s/[1-9][0-9]* (MB|vcore)-seconds/N \1-seconds/g'
}
# show COMMAND...: the command, its output without usage texts, log lines and stack traces, and its exit status.
show() {
  "$@" >out 2>err; local status=$?
  { echo "\$ $*"; sed '/^usage: /,$d' out; grep -vE '^([0-9-]{10} |\s|Caused by|$)' err | sed '/^Usage: /,$d; s/^/! /'; } | steady
  echo "exit $status"
}
logs() { show yarn logs "$@" | sed -E 's/^=+$/=/'; }

hadoop jar "$EXAMPLES" pi -Dmapreduce.job.queuename=nope 1 10 >/dev/null 2>&1
hold 1
await "apps/$(app 2)" '.app.runningContainers == 2'; sleep 8
id=$(app 2); map=container_${id#application_}_01_000002
ask() {
  logs -applicationId "$id" -am 1 -log_files prelaunch.out,stdout -size 10
  logs -containerId "$map" -log_files_pattern 'launch.o' -size -10
  logs -applicationId "$id" -show_application_log_info | LC_ALL=C sort
  logs -containerId "$map" -show_container_log_info | grep -E 'Container|LogFile|prelaunch.out'
  logs -applicationId "$id" -list_nodes
  logs -applicationId "$id" -log_files nope
  logs -containerId "${map%2}9"
}
ask
logs -applicationId "$id" -am 2
yarn application -kill "$id" >/dev/null 2>&1; wait
await "apps/$id" '.app.logAggregationStatus == "SUCCEEDED"'
ask
logs -applicationId "$id" -out saved; find saved -type f | steady | sort
HADOOP_USER_NAME=bob logs -applicationId "$id"
logs -applicationId "$(app 1)"; logs -applicationId "$(app 1)" -am 1; logs -applicationId "$(app 9)"
logs "$id"; logs -applicationId; logs -applicationId "$(app 1)" -containerId "$map"

yarn --daemon stop resourcemanager; yarn --daemon start resourcemanager
await info '.clusterInfo.state == "STARTED"'
logs -applicationId "$id" -log_files stdout | grep -E '^(!|exit|Container)' | LC_ALL=C sort
