yarn rmadmin -refreshQueues
hadoop jar $HADOOP_HOME/share/hadoop/mapreduce/hadoop-mapreduce-client-jobclient-3.5.0-tests.jar \
  sleep -Dmapreduce.job.queuename=root.research.students -m 1 -r 0
