# Executors come in doubling rounds while tasks wait, and go when they are idle.
. ./lib.sh

PYTHON=$SPARK_HOME/examples/src/main/python
DA=spark.dynamicAllocation
submit() { spark-submit --master yarn --executor-memory 512m --conf $DA.enabled=true "$@" >out 2>err; echo "exit $?"; }

echo '== A backlog of ten tasks, two to an executor'
submit --executor-cores 2 --conf $DA.maxExecutors=4 "$PYTHON/status_api_demo.py"
facts 'Using initial executors = [0-9]+|Requesting [0-9]+ new executors? because.*' <err | head -4
facts '^Job results are.*' <out

echo '== An executor that is idle while the driver plans its job'
echo 'to be or not to be' | hdfs dfs -put - /words.txt
submit --num-executors 1 --conf $DA.executorIdleTimeout=1s --conf spark.scheduler.maxRegisteredResourcesWaitingTime=5min \
  "$PYTHON/wordcount.py" /words.txt
facts 'Using initial executors = [0-9]+|Executors 1 removed due.*|Executor 1 on [a-z]+ killed.*|Requesting 1 new executor because.*' <err
cat out

echo '== Nothing would keep the shuffle files of an executor that goes'
submit --conf $DA.shuffleTracking.enabled=false "$PYTHON/pi.py"
facts 'SparkException: Dynamic allocation of executors requires[^:]*' <err
