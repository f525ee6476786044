# A sample submission for yarn-basics.
JAR=$HADOOP_HOME/share/hadoop/mapreduce/hadoop-mapreduce-examples-3.5.0.jar
curl -s localhost:8088/ws/v1/cluster/metrics
hadoop jar $JAR pi -Dmapreduce.map.memory.mb=2048 2 10
yarn rmadmin -refreshQueues
hadoop jar $JAR pi -Dmapreduce.job.queuename=etl 2 10
hadoop jar $JAR pi -Dmapreduce.job.queuename=research 2 10
curl -s localhost:8088/ws/v1/cluster/scheduler
yarn logs -applicationId $(yarn application -list -appStates ALL | grep -o 'application_[0-9_]*' | sort | head -1)
