cp conf/fair-scheduler.xml limited.xml
sed -i '/maxResources/d' conf/fair-scheduler.xml
yarn rmadmin -refreshQueues
hadoop jar $HADOOP_HOME/share/hadoop/mapreduce/hadoop-mapreduce-client-jobclient-3.5.0-tests.jar \
  sleep -Dmapreduce.job.queuename=root.research.students -m 1 -r 0
cp limited.xml conf/fair-scheduler.xml
yarn rmadmin -refreshQueues
