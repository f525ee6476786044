<?xml version="1.0"?>
<configuration>
  <property><name>yarn.scheduler.capacity.root.queues</name><value>default,etl,adhoc</value></property>
  <property><name>yarn.scheduler.capacity.root.default.capacity</name><value>30</value></property>
  <property><name>yarn.scheduler.capacity.root.etl.capacity</name><value>45</value></property>
  <property><name>yarn.scheduler.capacity.root.adhoc.capacity</name><value>20</value></property>
</configuration>
